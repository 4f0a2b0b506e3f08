package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Contender;
import dev.millrace.benchmarks.harness.PeerNode;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.benchmarks.harness.Template;
import java.nio.file.Path;

/** Formats other than access logs, on generated lines. Each side does them all in one JVM. */
public final class FormatsSuite implements Suite {
    @Override
    public void run(Bench bench) throws Exception {
        Table table = new Table(
                        "Logs per CPU-second", "Millrace", "OpenSearch ingest pipeline", "Millrace is", "Target")
                .charting(1, 2);
        try (Contender ours = new Contender(bench);
                Contender peer = PeerNode.contender(bench)) {
            for (JsonNode format : Format.resource("formats.yaml")) {
                Path input = bench.write(
                        "format.log", Template.lines(format.path("line").asText(), 5_000, 0));
                new Format(format).load(bench, input, ours, peer);
                Contender.race(bench, table, format.path("name").asText(), ours, peer, 5);
            }
        }
    }
}

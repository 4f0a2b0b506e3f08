package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Contender;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.benchmarks.workloads.OurPipelines;
import dev.millrace.integrations.Library;
import java.io.File;
import java.nio.file.Files;
import java.util.List;

/** What a log pays for pipelines that do not concern it. */
public final class LibrarySuite implements Suite {
    private static final int CUSTOM = 100;
    private static final List<String> FILTERS = List.of(
            "source:app-#", "service:team-#", "source:app-# env:prod", "service:(team-# OR job-#)", "@tenant:t#");

    @Override
    public void run(Bench bench) throws Exception {
        ArrayNode custom = JsonNodeFactory.instance.arrayNode();
        for (int i = 1; i < CUSTOM; i++) {
            ObjectNode unrelated = Format.ACCESS.ours();
            unrelated
                    .putObject("filter")
                    .put("query", FILTERS.get(i % FILTERS.size()).replace("#", Integer.toString(i)));
            custom.add(unrelated);
        }
        custom.add(Format.ACCESS.ours());
        String all = OurPipelines.LIBRARY + File.pathSeparator + bench.write("custom.json", List.of(custom.toString()));
        int library = Library.bundled().all().size();
        try (Contender one = new Contender(bench).load(OurPipelines.class, bench.log(), Format.ACCESS.ourFile(bench));
                Contender many = new Contender(bench).load(OurPipelines.class, bench.log(), all)) {
            Bench.check(Files.mismatch(one.output(), many.output()) < 0, "Unrelated pipelines changed the logs");
            List<Double> rates = Contender.race(bench, one, many);
            double ratio = rates.get(1) / rates.get(0);
            Table table = new Table("Active pipelines", "Logs per CPU-second", "Of one pipeline's", "Target");
            table.row("One", rates.get(0), "", "");
            table.ratioRow(library + " of the library and " + CUSTOM + " custom", rates.get(1), ratio, 0.85);
        }
    }
}

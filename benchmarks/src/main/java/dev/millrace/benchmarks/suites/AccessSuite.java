package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.benchmarks.harness.Agreement;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Contender;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.PeerNode;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.benchmarks.workloads.JavaGrokLoop;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Access logs: grok, date, cast, conditional status, user agent and JSON out. */
public final class AccessSuite implements Suite {
    @Override
    public void run(Bench bench) throws Exception {
        List<Double> rates = inProcess(bench);
        double ours = rates.get(0);
        Table table = new Table("Contender", "Logs per CPU-second", "Millrace is", "Target");
        table.row("Millrace", ours, "", "");
        compare(table, "OpenSearch ingest pipeline, in process", ours, rates.get(1), 5, 10);
        compare(table, "OpenSearch ingest pipeline, `_bulk` and `drop`", ours, throughBulk(bench));
        compare(table, "java-grok loop", ours, rates.get(2), 2, 4);

        Table runs = new Table(
                "`./millrace run`, with start-up", "Logs per CPU-second", "Logs per second", "By the clock", "Target");
        compare(runs, LargeRun.usual(bench), new LargeRun(bench, 2, 1));
        int passes = bench.amount(7, 2);
        compare(runs, new LargeRun(bench, 1, passes), new LargeRun(bench, 2, passes));
    }

    private static void compare(Table table, LargeRun one, LargeRun two) {
        String lines = Table.rounded(one.logs) + " lines, ";
        double gain = two.perSecond() / one.perSecond();
        table.row(lines + "one thread", one.perCpuSecond(), one.perSecond(), "", "");
        table.row(
                lines + "two threads",
                two.perCpuSecond(),
                two.perSecond(),
                Table.times(gain),
                Table.atLeast(gain, 1.8));
    }

    private static void compare(Table table, String peer, double ours, double theirs, double... targets) {
        table.ratioRow(peer, theirs, ours / theirs, targets);
    }

    private static List<Double> inProcess(Bench bench) throws IOException {
        try (Contender ours = new Contender(bench);
                Contender ingest = PeerNode.contender(bench);
                Contender loop = new Contender(bench)) {
            Format.ACCESS.load(bench, bench.log(), ours, ingest);
            // OpenSearch ships older user-agent patterns, so only the loop's answers on those can equal ours.
            Map<String, String> fields = Format.ACCESS.fields();
            fields.put("/attributes/http/useragent_details/browser/family", "/user_agent/name");
            fields.put("/attributes/http/useragent_details/os/family", "/user_agent/os");
            fields.put("/attributes/http/useragent_details/device/family", "/user_agent/device");
            Agreement.check(
                    ours.output(), loop.load(JavaGrokLoop.class, bench.log()).output(), fields);
            return Contender.race(bench, ours, ingest, loop);
        }
    }

    private static double throughBulk(Bench bench) throws Exception {
        try (PeerNode node = new PeerNode(bench)) {
            ObjectNode pipeline = Format.ACCESS.theirs();
            pipeline.withArray("processors").addObject().putObject("drop");
            pipeline.withArray("on_failure").addObject().putObject("drop");
            node.http().json("PUT", "/_ingest/pipeline/access", pipeline);
            List<byte[]> bulks = PeerNode.bulks(bench.lines());
            node.send("access", bulks, bench.amount(400_000, 20_000));
            int logs = bench.amount(60_000, 20_000);
            return Bench.median(bench.amount(3, 1), () -> {
                double before = Cpu.secondsWhenIdle(node.process());
                node.send("access", bulks, logs);
                return logs / (Cpu.seconds(node.process()) - before);
            });
        }
    }
}

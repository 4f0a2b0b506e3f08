package dev.millrace.benchmarks.suites;

import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Contender;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.benchmarks.workloads.IndexStage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What a real-time flow costs that passes every log back to its index. */
public final class IndexFlowSuite implements Suite {
    private static final String PASS_THROUGH = """
            {"flows": [{"id": "pass", "name": "Pass through", "edges": [{"source": "in", "target": "out"}], "nodes": [
              {"id": "in", "type": "source", "name": "main"}, {"id": "out", "type": "stream", "name": "main"}]}]}""";
    private static final int MOST_PERCENT = 10;

    @Override
    public void run(Bench bench) throws Exception {
        Path pipeline = Format.ACCESS.ourFile(bench);
        try (Contender without = new Contender(bench);
                Contender with = new Contender(bench)) {
            without.load(IndexStage.class, bench.log(), pipeline, bench.write("none.json", List.of("{}")));
            with.load(IndexStage.class, bench.log(), pipeline, bench.write("flows.json", List.of(PASS_THROUGH)));
            Bench.check(Files.mismatch(without.output(), with.output()) < 0, "The flow changes what is stored");
            List<Double> rates = Contender.race(bench, without, with);
            double cost = 100 * (1 - rates.get(1) / rates.get(0));
            Table table = new Table("Index", "Logs per CPU-second", "Cost", "Target");
            table.row("Without a flow", rates.get(0), "", "");
            table.row(
                    "With a pass-through flow",
                    rates.get(1),
                    Table.rounded(cost) + "%",
                    Table.atMost(cost, MOST_PERCENT, "%"));
        }
    }
}

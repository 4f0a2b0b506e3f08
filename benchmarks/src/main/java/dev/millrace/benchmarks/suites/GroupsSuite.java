package dev.millrace.benchmarks.suites;

import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Contender;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.benchmarks.workloads.OpenGroups;
import java.nio.file.Files;
import java.util.List;

/** What {@code aggregate} costs as its open groups grow to a million. */
public final class GroupsSuite implements Suite {
    private static final int ROUND_MILLIS = 400;

    @Override
    public void run(Bench bench) throws Exception {
        Table table = new Table("Action", "Open groups", "Events per CPU-second", "Heap in use, MB", "Closed early");
        measure(bench, table, "count", "", 1000);
        measure(bench, table, "count", "", 100_000);
        measure(bench, table, "count", "", 1_000_000);
        measure(bench, table, "histogram", "{key: bytes, units: By, buckets: [10, 100, 1000, 10000]}", 1_000_000);
        measure(bench, table, "put_all", "", 1_000_000);
        measure(bench, table, "remove_duplicates", "", 1_000_000);
    }

    private static void measure(Bench bench, Table table, String action, String options, int groups) throws Exception {
        try (Contender flow =
                new Contender(bench).load(OpenGroups.class, "{" + action + ": " + options + "}", groups)) {
            flow.warm(ROUND_MILLIS, bench.amount(3, 1));
            double rate = Bench.median(bench.amount(3, 1), () -> flow.round(ROUND_MILLIS));
            List<String> state = Files.readAllLines(flow.output());
            table.row("`" + action + "`", Table.rounded(groups), rate, state.get(1), state.get(0));
        }
    }
}

package dev.millrace.benchmarks.suites;

import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Suite;

/** The sources, sinks and commands, on every {@link Shape} of input. */
public final class WideSuite implements Suite {
    @Override
    public void run(Bench bench) throws Exception {
        Connectors.measure(bench);
        Commands.measure(bench);
    }
}

package dev.millrace.benchmarks.harness;

/** A group of measurements. It prints {@link Table}s, and throws if a result is wrong. */
public interface Suite {
    void run(Bench bench) throws Exception;
}

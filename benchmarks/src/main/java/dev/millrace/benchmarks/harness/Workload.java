package dev.millrace.benchmarks.harness;

import java.io.IOException;
import java.io.OutputStream;

/** Work that a {@link Worker} repeats. Its one public constructor takes strings. */
public interface Workload {
    /** Handles every log of the input once, writes a line of JSON for each, and says how many there were. */
    int write(OutputStream out) throws IOException;

    /** Lets go of its threads. */
    default void end() throws InterruptedException {}

    /** The same work, with the output thrown away. This is what is timed. */
    default int pass() throws IOException {
        return write(OutputStream.nullOutputStream());
    }
}

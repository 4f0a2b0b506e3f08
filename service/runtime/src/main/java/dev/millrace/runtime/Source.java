package dev.millrace.runtime;

import java.io.IOException;
import java.util.Optional;

/** Reads from somewhere, and tells it what was delivered. */
public interface Source<T> {
    /** Takes what must be there from the start, such as a port or a file. A system that is only down is no failure. */
    default void open() throws IOException {}

    /** Feeds the inlet on the calling thread until the input ends or {@link #stop()} is called, and then drains. */
    void run(Inlet<T> inlet) throws InterruptedException;

    /** May come more than once, and before the run, which then only lets go of what was opened. */
    void stop();

    /** Why nothing can be read at the moment; after the run, why not everything was. */
    default Optional<String> problem() {
        return Optional.empty();
    }
}

package dev.millrace.runtime;

import java.util.Optional;

/** Reads from somewhere, and tells it what was delivered. */
public interface Source<T> {
    /** Feeds the inlet on the calling thread until the input ends or {@link #stop()} is called, and then drains. */
    void run(Inlet<T> inlet) throws InterruptedException;

    void stop();

    /** Why nothing can be read at the moment. */
    Optional<String> problem();
}

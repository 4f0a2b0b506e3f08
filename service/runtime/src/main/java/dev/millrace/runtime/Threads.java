package dev.millrace.runtime;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes threads. */
public final class Threads {
    private static final Logger LOG = LoggerFactory.getLogger(Threads.class);
    private static final Map<String, String> DEATHS = new ConcurrentSkipListMap<>();

    /** Work that blocks, and is ended by an interrupt. */
    @FunctionalInterface
    public interface Interruptible {
        void run() throws InterruptedException;
    }

    private Threads() {}

    /** The work as the body of a thread, which an interrupt ends quietly. */
    public static Runnable untilInterrupted(Interruptible work) {
        return () -> {
            try {
                work.run();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        };
    }

    /** Makes a thread that nothing replaces if it fails. Its death is logged, and is a {@link #problem} until a namesake is made. */
    public static Thread watched(String name, Interruptible work) {
        DEATHS.remove(name);
        Thread thread = new Thread(untilInterrupted(work), name);
        thread.setUncaughtExceptionHandler((dead, failure) -> {
            DEATHS.put(name, "The thread " + name + " has died: " + Failures.describe(failure));
            LOG.error("The thread {} has died", name, failure);
        });
        return thread;
    }

    /** Names the watched threads of this process that have died. */
    public static Optional<String> problem() {
        return Failures.joined(DEATHS.values().stream());
    }

    /** Makes a thread that does not keep the process alive. It is not started yet. */
    public static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }
}

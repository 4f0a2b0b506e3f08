package dev.millrace.runtime;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** Waits on a monitor that the caller holds, or for a future. */
public final class Waits {
    public static final Duration FOREVER = Duration.ofDays(36_500);

    private Waits() {}

    /** Whether the future ended in time, however it did. */
    public static boolean forEnd(Future<?> future, Duration patience) throws InterruptedException {
        try {
            future.get(patience.toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (ExecutionException | CancellationException | TimeoutException unsuccessful) {
            return future.isDone();
        }
    }

    public static void until(Object monitor, BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            monitor.wait();
        }
    }

    public static void until(Object monitor, BooleanSupplier condition, Duration patience)
            throws InterruptedException, TimeoutException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!condition.getAsBoolean()) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                throw new TimeoutException("No room within " + patience.toMillis() + " ms");
            }
            TimeUnit.NANOSECONDS.timedWait(monitor, left);
        }
    }
}

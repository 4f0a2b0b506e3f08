package dev.millrace.runtime;

import java.util.concurrent.atomic.LongAdder;

/** One lane's totals in a flow. Items submitted = delivered + abandoned + in flight. */
public final class Lane {
    final LongAdder submittedItems = new LongAdder();
    final LongAdder abandonedItems = new LongAdder();
    final LongAdder failedAttempts = new LongAdder();
    final Trouble trouble;

    Lane(String name) {
        trouble = new Trouble("Delivering logs of " + name);
    }

    public long submitted() {
        return submittedItems.sum();
    }

    /** Items whose batch was cancelled, and which their source will deliver again. */
    public long abandoned() {
        return abandonedItems.sum();
    }

    public long retries() {
        return failedAttempts.sum();
    }
}

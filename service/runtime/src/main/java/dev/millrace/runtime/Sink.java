package dev.millrace.runtime;

import java.io.IOException;

/** Where a flow's batches end. */
@FunctionalInterface
public interface Sink<T> {
    /** Prepares a batch for writing, without any I/O. */
    Delivery prepare(Batch<T> batch) throws IOException;

    /** One batch on its way to one sink. It remembers what has arrived, so a retry sends only the rest. */
    @FunctionalInterface
    interface Delivery {
        /** Returns once the sink has everything. After a throw it is called again, later. */
        void attempt() throws IOException;
    }
}

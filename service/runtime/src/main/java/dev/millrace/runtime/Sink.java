package dev.millrace.runtime;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Where a flow's batches end. It is called by several threads, and changes no item. */
@FunctionalInterface
public interface Sink<T> {
    /** Before it is opened, a flow file's sink is told the source that its events first come from. */
    default void fedBy(Source<?> origin) {}

    /** It is also given a way to end the flows of that source, with a reason, for when it can never write again. */
    default void endsWith(Consumer<String> end) {}

    /** Takes what must be there from the start, such as a file. A system that is only down is no failure. */
    default void open() throws IOException {}

    /** Prepares a batch for writing, without any I/O. */
    Delivery prepare(Batch<T> batch) throws IOException;

    /** Sends what it has held back. */
    default void flush() throws InterruptedException {}

    /** Gives up whatever is still held back, by cancelling its {@link Delivery#settled()}. */
    default void close() throws IOException {}

    /** One batch on its way to one sink. It remembers what has arrived, so a retry sends only the rest. */
    @FunctionalInterface
    interface Delivery {
        /** Returns once the sink has everything. After a throw it is called again, later. */
        void attempt() throws IOException;

        /**
         * For a sink whose attempt only collects items, to send them with others: completes when they are sent. The
         * batch is acknowledged only then, so one that is {@linkplain Batch#awaited() awaited} must be sent soon.
         */
        default CompletableFuture<Void> settled() {
            return CompletableFuture.completedFuture(null);
        }

        /** A delivery that asks for another before each attempt, attempts that one, and settles with it. */
        static Delivery through(Step next) {
            return new Delivery() {
                private CompletableFuture<Void> settled = CompletableFuture.completedFuture(null);

                @Override
                public void attempt() throws IOException {
                    Delivery inner = next.delivery();
                    inner.attempt();
                    settled = inner.settled();
                }

                @Override
                public CompletableFuture<Void> settled() {
                    return settled;
                }
            };
        }

        @FunctionalInterface
        interface Step {
            Delivery delivery() throws IOException;
        }
    }
}

package dev.millrace.connectors.file;

import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The {@code stdout} sink. An output that has failed does not come back, so its batches are given up, which ends the source. */
final class StdoutSink implements Sink<Event> {
    private static final Logger LOG = LoggerFactory.getLogger(StdoutSink.class);

    /** A pipe may mix large writes, and all flows share this one. */
    private static final ReentrantLock TURN = new ReentrantLock();

    private final OutputStream out;
    private final PluginContext context;
    private boolean closed;

    StdoutSink(OutputStream out, PluginContext context) {
        this.out = out;
        this.context = context;
    }

    @Override
    public Delivery prepare(Batch<Event> batch) throws IOException {
        ByteArrayOutputStream lines = Lines.of(batch, context);
        return new HeldDelivery(settled -> {
            TURN.lockInterruptibly();
            try {
                if (!closed) {
                    lines.writeTo(out);
                    settled.complete(null);
                }
            } catch (IOException e) {
                closed = true;
                LOG.error("{} cannot write to standard output: {}", context.flow(), Failures.describe(e));
            } finally {
                TURN.unlock();
            }
            settled.cancel(false);
        });
    }
}

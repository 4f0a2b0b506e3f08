package dev.millrace.connectors.forwarding;

import java.io.IOException;
import java.util.List;

/** An outside system that takes logs. It is safe on any thread. */
public interface Target extends AutoCloseable {
    /** Hears what became of each log for good. */
    interface Receipts {
        void delivered(ForwardedLog log);

        /** The system will never take this log, though it may take others. */
        void refused(ForwardedLog log, String reason);
    }

    /** Gives a receipt for each log, or else throws. The logs without one are then sent again. */
    void send(List<ForwardedLog> logs, Receipts receipts) throws IOException;

    @Override
    void close();
}

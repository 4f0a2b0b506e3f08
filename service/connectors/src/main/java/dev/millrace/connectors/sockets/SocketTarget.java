package dev.millrace.connectors.sockets;

import dev.millrace.connectors.http.Refusal;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Framing;
import org.jspecify.annotations.Nullable;

/** Whose the logs of a listener are, and where they go. Only {@link #take} may block. */
public interface SocketTarget {
    /** The owner of logs that come without a key. Null if each must have one. */
    @Nullable
    String owner();

    /** The owner of an API key. Null if it is no key. */
    @Nullable
    String ownerOf(String key);

    /** What is known of the logs that come from an IP address. */
    RawLog.Shipper shipper(String peer);

    /** The most bytes of one log. */
    int largestLog(String owner) throws Refusal;

    /**
     * Returns once the logs are kept.
     *
     * @throws Refusal with a status that says whether to try again
     */
    void take(String owner, RawLog body, Framing framing) throws Refusal;
}

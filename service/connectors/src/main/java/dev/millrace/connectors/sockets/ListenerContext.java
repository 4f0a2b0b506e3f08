package dev.millrace.connectors.sockets;

import dev.millrace.connectors.http.RequestMemory;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.LongAdder;

/**
 * What the connections of one listener share.
 *
 * @param deliveries where the target is called, since that blocks
 * @param kept how many logs the target has taken
 */
record ListenerContext(
        SocketSettings.Protocol protocol,
        SocketTarget target,
        RequestMemory memory,
        Executor deliveries,
        DroppedLogs drops,
        LongAdder kept) {}

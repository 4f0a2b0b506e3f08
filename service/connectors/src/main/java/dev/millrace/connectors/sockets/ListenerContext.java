package dev.millrace.connectors.sockets;

import dev.millrace.connectors.http.OwnerShares;
import dev.millrace.connectors.http.RequestMemory;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;

/**
 * What the connections of one listener share.
 *
 * @param shares of the connections, on a listener that has several owners
 * @param deliveries gives an owner's threads for calling the target, since that blocks
 * @param kept how many logs the target has taken
 */
record ListenerContext(
        SocketSettings.Protocol protocol,
        SocketTarget target,
        RequestMemory memory,
        OwnerShares shares,
        Function<String, Executor> deliveries,
        DroppedLogs drops,
        LongAdder kept) {}

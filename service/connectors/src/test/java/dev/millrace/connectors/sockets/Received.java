package dev.millrace.connectors.sockets;

import dev.millrace.connectors.http.OwnerShares;
import dev.millrace.connectors.http.RequestMemory;
import dev.millrace.connectors.sockets.SocketSettings.Protocol;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** What comes of the bytes of one connection, which then ends. It has no socket, so the test decides where reads end. */
public record Received(List<String> logs, List<Integer> acknowledgements, List<String> dropped) {
    static Received of(Protocol protocol, String owner, byte[] bytes) {
        return of(protocol, owner, bytes, () -> 32 * 1024);
    }

    public static Received of(Protocol protocol, String owner, byte[] bytes, IntSupplier readSizes) {
        RecordingTarget target = new RecordingTarget(owner);
        DroppedLogs drops = new DroppedLogs("test");
        ListenerContext context = new ListenerContext(
                protocol,
                target,
                new RequestMemory(200 << 20),
                new OwnerShares("test", 10, 1),
                any -> Runnable::run,
                drops,
                new LongAdder());
        EmbeddedChannel channel = new EmbeddedChannel();
        Connection connection = protocol == Protocol.BEATS
                ? new BeatsConnection(context, channel, "peer")
                : new LineConnection(context, channel, "peer");
        channel.pipeline().addLast(connection);
        for (int at = 0; at < bytes.length && channel.isOpen(); ) {
            int length = Math.min(readSizes.getAsInt(), bytes.length - at);
            channel.writeInbound(Unpooled.copiedBuffer(bytes, at, length));
            at += length;
        }
        connection.endInput();
        channel.runPendingTasks();
        if (!connection.finished().isDone()) {
            throw new AssertionError("The connection still holds logs");
        }
        List<Integer> acknowledgements = new ArrayList<>();
        for (ByteBuf frame; (frame = channel.readOutbound()) != null; ) {
            acknowledgements.add(frame.getInt(2));
        }
        return new Received(
                target.logs(),
                acknowledgements,
                Stream.of(DroppedLogs.Reason.values())
                        .filter(reason -> drops.count(reason) > 0)
                        .map(DroppedLogs.Reason::label)
                        .toList());
    }
}

package dev.millrace.connectors.sockets;

import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.RequestMemory;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.util.concurrent.EventExecutor;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Takes a log from each UDP datagram. A sender cannot be slowed, so what finds no room is dropped and counted. */
final class Datagrams extends SimpleChannelInboundHandler<DatagramPacket> {
    private static final int MOST_HELD_BYTES = 16 << 20;
    private static final String SENDERS = "UDP";

    private final ListenerContext listener;
    private final String owner;
    private final KeyedMessages keys;
    private final RequestMemory.Claim claim;
    private final CompletableFuture<Void> finished = new CompletableFuture<>();
    private @Nullable Outbox outbox;
    private long reserved;
    private boolean closed;

    Datagrams(ListenerContext listener) {
        this.listener = listener;
        this.owner = Objects.requireNonNull(listener.target().owner(), "A UDP listener has one owner");
        this.keys = new KeyedMessages(listener.target());
        this.claim = listener.memory().new Claim(owner);
    }

    /** Completes once the socket is closed and all that it has read is kept. */
    CompletableFuture<Void> finished() {
        return finished;
    }

    void giveUp() {
        if (outbox != null) {
            outbox.giveUp(DroppedLogs.Reason.STOPPED, "the service stopped before they could be passed on");
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket packet) {
        String peer = packet.sender().getAddress().getHostAddress();
        byte[] message = ByteBufUtil.getBytes(packet.content());
        int end = LineConnection.endWithoutLineEnd(message);
        try {
            int start = keys.admit(message, owner).start();
            Outbox open = outbox(context.executor());
            if (!reserve(open.heldBytes() + message.length)) {
                listener.drops().add(DroppedLogs.Reason.OVERLOADED, 1, peer, "earlier logs are still waiting");
            } else if (start < end) {
                open.add(logs -> {
                    logs.from(listener.target().shipper(peer));
                    logs.add(message, start, end);
                });
            }
        } catch (IOException | RuntimeException e) {
            listener.drops().add(e, peer);
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        keys.forgetKey();
        if (outbox != null) {
            outbox.sendSoon();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        closed = true;
        if (outbox != null) {
            outbox.send();
        }
        progressed();
    }

    private Outbox outbox(EventExecutor thread) throws Refusal {
        if (outbox == null || outbox.isGivenUp()) {
            outbox = new Outbox(listener, owner, SENDERS, thread, this::progressed);
        }
        return outbox;
    }

    private void progressed() {
        boolean empty = outbox == null || outbox.isEmpty();
        reserve(outbox == null || empty ? 0 : outbox.heldBytes());
        if (closed && empty) {
            finished.complete(null);
        }
    }

    private boolean reserve(long held) {
        try {
            boolean granted = held <= Math.max(reserved, MOST_HELD_BYTES) && claim.tryReserve(held - reserved);
            reserved = granted ? held : reserved;
            return granted;
        } catch (Refusal tooMuch) {
            return false;
        }
    }
}

package dev.millrace.connectors.sockets;

import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.RequestMemory;
import dev.millrace.runtime.Failures;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslCloseCompletionEvent;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * One TCP connection. It reads only while it has memory and the target keeps up, so TCP slows a sender that is too fast.
 * It outlives its socket until all that it has read is kept. Only the socket's own thread uses it.
 */
abstract class Connection extends ByteToMessageDecoder {
    private static final Duration TIME_FOR_A_MESSAGE = Duration.ofSeconds(60);
    /** While memory is short, unfinished messages that hold more than a little must not keep it from others. */
    private static final Duration TIME_WITHOUT_MEMORY = Duration.ofSeconds(3);

    private static final int LITTLE_BYTES = 64 * 1024;

    private static final Duration BETWEEN_TRIES = Duration.ofMillis(50);
    private static final byte TLS_HANDSHAKE = 0x16;
    private static final byte TLS_VERSION = 0x03;

    final ListenerContext listener;
    final Channel channel;
    final String peer;

    private final CompletableFuture<Void> finished = new CompletableFuture<>();
    private @Nullable Outbox outbox;
    private RequestMemory.@Nullable Claim claim;
    private long reserved;
    private boolean started;
    private boolean inputEnded;
    private boolean waitsForMemory;
    private boolean willTryAgain;
    private volatile boolean idle = true;
    private long unfinishedSince = System.nanoTime();
    private volatile long readAt = System.nanoTime();
    private volatile boolean hasSentLogs;

    Connection(ListenerContext listener, Channel channel, String peer) {
        this.listener = listener;
        this.channel = channel;
        this.peer = peer;
    }

    /** Takes the whole messages out of the buffer. */
    abstract void read(ByteBuf in) throws IOException;

    /** Deals with what is left when no more will come. */
    abstract void readRest(ByteBuf in) throws IOException;

    /** Begins to end the connection in the way that loses least. */
    abstract void stop();

    /** Ends a connection that its sender has not ended. */
    void end() {
        endInput();
    }

    /** The bytes of an unfinished message that it holds outside of the buffer. */
    long unfinishedBytes() {
        return 0;
    }

    /** Whether the sender is inside a message. */
    boolean isInsideMessage() {
        return actualReadableBytes() > 0 || unfinishedBytes() > 0;
    }

    final CompletableFuture<Void> finished() {
        return finished;
    }

    /** When bytes last came, by {@link System#nanoTime()}. */
    final long readAt() {
        return readAt;
    }

    final boolean hasSentLogs() {
        return hasSentLogs;
    }

    final @Nullable String owner() {
        return outbox == null ? listener.target().owner() : outbox.owner();
    }

    /** The first call binds the connection to its owner. */
    final Outbox outbox(String owner) throws Refusal {
        if (outbox == null) {
            if (listener.target().owner() == null) {
                listener.shares().enter(owner);
                finished.thenRun(() -> listener.shares().leave(owner));
            }
            outbox = new Outbox(listener, owner, peer, channel.eventLoop(), this::pace);
            claim = listener.memory().new Claim(owner);
        }
        return outbox;
    }

    /** Notes that a message is complete, which gives the next one its full time. */
    final void messageEnded() {
        hasSentLogs = true;
        unfinishedSince = readAt;
    }

    final boolean holdsLogs() {
        return outbox != null && !outbox.isEmpty();
    }

    /** Is called about twice a second. */
    void tick() {
        long now = System.nanoTime();
        boolean holdsMuch = actualReadableBytes() + unfinishedBytes() > LITTLE_BYTES;
        // A sender that is being held up is not slow. Large messages that wait for memory may be waiting for each
        // other.
        if (inputEnded || !isInsideMessage() || isAhead() || (waitsForMemory && (holdsLogs() || !holdsMuch))) {
            unfinishedSince = now;
            return;
        }
        Duration allowed =
                holdsMuch && claim != null && claim.ownerIsShort() ? TIME_WITHOUT_MEMORY : TIME_FOR_A_MESSAGE;
        if (now - unfinishedSince > allowed.toNanos()) {
            listener.drops()
                    .add(DroppedLogs.Reason.TOO_SLOW, 1, peer, "a message took over " + allowed.toSeconds() + " s");
            end();
        }
    }

    /** Whether it holds no logs, so that ending it frees its place at once. Any thread may ask. */
    final boolean isIdle() {
        return idle;
    }

    /** Reads no more. The socket is closed once all that was read is kept. */
    final void endInput() {
        if (!inputEnded) {
            try {
                readRest(internalBuffer());
            } catch (IOException | RuntimeException e) {
                listener.drops().add(e, peer);
            }
            inputEnded = true;
        }
        if (outbox != null) {
            outbox.send();
        }
        pace();
    }

    final void giveUp() {
        endInput();
        if (outbox != null) {
            outbox.giveUp(DroppedLogs.Reason.STOPPED, "the service stopped before they could be passed on");
        }
    }

    @Override
    public final void channelActive(ChannelHandlerContext context) {
        pace();
    }

    @Override
    protected final void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        readAt = System.nanoTime();
        try {
            if (!inputEnded) {
                refuseTls(in);
                read(in);
                return;
            }
        } catch (IOException | RuntimeException e) {
            listener.drops().add(e, peer);
            inputEnded = true;
        }
        in.skipBytes(in.readableBytes());
    }

    @Override
    protected final void decodeLast(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        endInput();
    }

    /** Unlike the method that it replaces, this does not always ask for more. */
    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        discardSomeReadBytes();
        if (outbox != null) {
            outbox.sendSoon();
        }
        pace();
    }

    @Override
    public final void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent || event instanceof SslCloseCompletionEvent) {
            endInput();
        }
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        if (!inputEnded && (!(failure instanceof IOException) || failure instanceof SSLException)) {
            // The message of a record that is not TLS would quote the sender's bytes.
            boolean plain = failure.getCause() instanceof NotSslRecordException;
            listener.drops()
                    .add(
                            DroppedLogs.Reason.MALFORMED,
                            1,
                            peer,
                            plain ? "this port needs TLS" : Failures.describe(failure));
        }
        endInput();
    }

    /** A sender that expects TLS would otherwise have its handshake stored as a log. */
    private void refuseTls(ByteBuf in) throws BadInputException {
        if (!started && in.readableBytes() > 1) {
            started = true;
            if (in.getByte(in.readerIndex()) == TLS_HANDSHAKE && in.getByte(in.readerIndex() + 1) == TLS_VERSION) {
                throw new BadInputException(
                        DroppedLogs.Reason.MALFORMED, "the sender uses TLS, and this port does not");
            }
        }
    }

    /** Whether to stop reading until the target has caught up. */
    boolean isAhead() {
        return outbox != null && outbox.isFull();
    }

    /** Decides whether to read on, to wait or to close. */
    final void pace() {
        inputEnded |= outbox != null && outbox.isGivenUp();
        idle = !holdsLogs();
        if (finished.isDone()) {
            return;
        }
        if (inputEnded && !holdsLogs()) {
            if (claim != null) {
                claim.release();
            }
            finished.complete(null);
            channel.close();
        } else if (reserveWhatIsHeld() && !inputEnded && !isAhead()) {
            channel.read();
        }
    }

    /** The memory is taken after the read, so a connection can be ahead of its share by one read. */
    final boolean reserveWhatIsHeld() {
        if (claim == null) {
            return true;
        }
        long held = Objects.requireNonNull(outbox).heldBytes()
                + (inputEnded ? 0 : internalBuffer().capacity() + unfinishedBytes());
        try {
            if (claim.tryReserve(held - reserved)) {
                reserved = held;
                waitsForMemory = false;
                return true;
            }
        } catch (Refusal tooMuch) {
            if (!holdsLogs()) {
                listener.drops().add(DroppedLogs.Reason.TOO_LARGE, 1, peer, Failures.describe(tooMuch));
                inputEnded = true;
            }
        }
        waitsForMemory = true;
        tryAgainSoon();
        return false;
    }

    private void tryAgainSoon() {
        if (!willTryAgain) {
            willTryAgain = true;
            Runnable again = () -> {
                willTryAgain = false;
                pace();
            };
            channel.eventLoop().schedule(again, BETWEEN_TRIES.toMillis(), TimeUnit.MILLISECONDS);
        }
    }
}

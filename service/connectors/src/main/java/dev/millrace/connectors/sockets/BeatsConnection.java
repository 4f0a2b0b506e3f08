package dev.millrace.connectors.sockets;

import dev.millrace.connectors.http.BodyReader;
import dev.millrace.connectors.http.ContentEncoding;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.RequestMemory;
import dev.millrace.connectors.shippers.HttpProtocol;
import dev.millrace.runtime.Failures;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufInputStream;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.jetty.http.HttpStatus;

/**
 * Reads Lumberjack version 2, as Beats speak it. A window of events is passed on only when it is whole, and is
 * acknowledged once it is kept. A sender whose connection ends sends again what was not acknowledged.
 */
final class BeatsConnection extends Connection {
    private static final byte VERSION = '2';
    private static final byte WINDOW = 'W';
    private static final byte JSON = 'J';
    private static final byte COMPRESSED = 'C';
    private static final byte ACKNOWLEDGEMENT = 'A';
    /** The version, the type and one number. A JSON frame has a second number, its length. */
    private static final int HEADER_BYTES = 6;

    private static final int MOST_EVENTS = 100_000;
    private static final int BYTES_AROUND_AN_EVENT = 24;
    private static final BodyReader.Limit LARGEST_WINDOW = new BodyReader.Limit(HttpProtocol.LARGEST_REQUEST, "");
    /** Beats give up after 30 s of silence. */
    private static final Duration BETWEEN_SIGNS_OF_LIFE = Duration.ofSeconds(3);

    private final String owner;
    private List<byte[]> window = new ArrayList<>();
    private long windowBytes;
    private long windowSize;
    private long wroteAt = System.nanoTime();

    BeatsConnection(ListenerContext listener, Channel channel, String peer) {
        super(listener, channel, peer);
        owner = Objects.requireNonNull(listener.target().owner(), "Beats send no key");
    }

    @Override
    void read(ByteBuf in) throws IOException {
        outbox(owner);
        try {
            readFrames(in, false);
        } catch (Refusal e) {
            DroppedLogs.Reason reason = switch (e.status()) {
                case HttpStatus.PAYLOAD_TOO_LARGE_413 -> DroppedLogs.Reason.TOO_LARGE;
                case HttpStatus.BAD_REQUEST_400 -> DroppedLogs.Reason.MALFORMED;
                default -> DroppedLogs.Reason.OVERLOADED;
            };
            throw new BadInputException(reason, Failures.describe(e));
        }
    }

    @Override
    void readRest(ByteBuf in) throws BadInputException {
        if (in.isReadable() || !window.isEmpty()) {
            throw new BadInputException(DroppedLogs.Reason.CUT_OFF, "a window of events was not sent to its end");
        }
    }

    /** The window that is arriving is not acknowledged, and so is sent again. */
    @Override
    void stop() {
        window = new ArrayList<>();
        internalBuffer().skipBytes(actualReadableBytes());
        endInput();
    }

    @Override
    long unfinishedBytes() {
        return windowBytes;
    }

    /** While its logs wait, an acknowledgement of nothing keeps the sender from sending them again. */
    @Override
    void tick() {
        super.tick();
        if (!holdsLogs()) {
            wroteAt = System.nanoTime();
        } else if (System.nanoTime() - wroteAt > BETWEEN_SIGNS_OF_LIFE.toNanos()) {
            acknowledge(0);
        }
    }

    private void readFrames(ByteBuf in, boolean inflated) throws IOException {
        while (in.readableBytes() >= HEADER_BYTES) {
            int start = in.readerIndex();
            byte type = in.getByte(start + 1);
            long number = in.getUnsignedInt(start + 2);
            if (in.getByte(start) != VERSION) {
                throw malformed("the sender does not speak version 2 of the Beats protocol");
            } else if (type == WINDOW && !inflated) {
                beginWindow(number);
                in.skipBytes(HEADER_BYTES);
            } else if (type == JSON) {
                if (!readEvent(in, (int) number)) {
                    return;
                }
            } else if (type == COMPRESSED && !inflated) {
                LARGEST_WINDOW.require(number);
                if (in.readableBytes() - HEADER_BYTES < number) {
                    return;
                }
                inflate(in.skipBytes(HEADER_BYTES).readSlice((int) number));
            } else {
                throw malformed("a frame is of a type that does not belong there");
            }
        }
    }

    private void beginWindow(long size) throws BadInputException {
        if (!window.isEmpty()) {
            throw malformed("a window has fewer events than it says");
        } else if (size > MOST_EVENTS) {
            throw new BadInputException(
                    DroppedLogs.Reason.TOO_LARGE, "a window has more than " + MOST_EVENTS + " events");
        }
        windowSize = size;
    }

    private boolean readEvent(ByteBuf in, int sequence) throws IOException {
        if (windowSize == 0) {
            throw malformed("an event comes without a window");
        } else if (in.readableBytes() < HEADER_BYTES + Integer.BYTES) {
            return false;
        }
        long length = in.getUnsignedInt(in.readerIndex() + HEADER_BYTES);
        LARGEST_WINDOW.require(windowBytes + length);
        if (in.readableBytes() - HEADER_BYTES - Integer.BYTES < length) {
            return false;
        }
        byte[] event = new byte[(int) length];
        in.skipBytes(HEADER_BYTES + Integer.BYTES).readBytes(event);
        window.add(event);
        windowBytes += length + BYTES_AROUND_AN_EVENT;
        if (window.size() == windowSize) {
            endWindow(sequence);
        }
        return true;
    }

    private void endWindow(int lastSequence) throws Refusal {
        Outbox outbox = outbox(owner);
        for (byte[] event : window) {
            outbox.add(logs -> logs.add(event, 0, event.length));
        }
        outbox.acknowledge(() -> acknowledge(lastSequence));
        window = new ArrayList<>();
        windowBytes = 0;
        windowSize = 0;
        messageEnded();
    }

    private void inflate(ByteBuf packed) throws IOException {
        RequestMemory.Claim claim = listener.memory().new Claim(owner);
        try {
            ByteBuf frames = Unpooled.wrappedBuffer(new BodyReader(LARGEST_WINDOW, claim)
                    .read(new ByteBufInputStream(packed), ContentEncoding.DEFLATE)
                    .takeBytes());
            // The events are copied into the window, and from there into the outbox.
            claim.reserve(frames.readableBytes());
            readFrames(frames, true);
            if (frames.isReadable()) {
                throw malformed("compressed data ends inside a frame");
            }
        } finally {
            claim.release();
        }
        // One read can hold many such frames, so each is paid for before the next.
        if (!reserveWhatIsHeld()) {
            throw new BadInputException(DroppedLogs.Reason.OVERLOADED, "earlier logs take up the memory");
        }
    }

    /** Some senders never read acknowledgements, which must then not pile up. */
    private void acknowledge(int sequence) {
        wroteAt = System.nanoTime();
        if (channel.isWritable()) {
            channel.writeAndFlush(Unpooled.buffer(HEADER_BYTES)
                    .writeByte(VERSION)
                    .writeByte(ACKNOWLEDGEMENT)
                    .writeInt(sequence));
        }
    }

    private static BadInputException malformed(String detail) {
        return new BadInputException(DroppedLogs.Reason.MALFORMED, detail);
    }
}

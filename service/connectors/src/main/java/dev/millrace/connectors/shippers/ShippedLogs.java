package dev.millrace.connectors.shippers;

import dev.millrace.connectors.http.Memory;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Bytes;
import dev.millrace.runtime.FramedLogs;
import dev.millrace.runtime.Framing;
import java.util.Arrays;
import java.util.Iterator;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Packs the logs that a decoder finds into bodies that each fit a Kafka record, and hands them on as they fill. */
public final class ShippedLogs {
    /** Only a single log makes a larger body, which keeps the memory small whatever the limit is. */
    private static final int USUAL_BODY_BYTES = 5 << 20;
    /** However low the limit for requests is, a topic takes records of this size. */
    private static final int ALWAYS_FITS = 128 * 1024;

    private static final int LONGEST_NOTE = 64 * 1024;
    private static final int SMALLEST_BUFFER = 1024;
    private static final byte[] EMPTY = new byte[0];
    private static final byte[] LINE_END = {'\n'};

    /** Takes the bodies. */
    @FunctionalInterface
    public interface Receiver {
        /** @param framing {@link Framing#FRAMES}, or {@link Framing#LINES} for text whose lines may be joined */
        void take(RawLog body, Framing framing) throws Refusal;
    }

    private final RawLog.Shipper requested;
    private final int largestLog;
    private final int bodyBytes;
    private final Memory memory;
    private final Receiver receiver;
    private RawLog.Shipper shipper;
    private byte[] note = EMPTY;
    /** The shipper that a reader of the buffer would give to a log at its end. */
    private RawLog.Shipper inEffect;

    private Framing framing = Framing.FRAMES;
    private byte[] buffer = EMPTY;
    private int length;
    private @Nullable JsonBuffer json;

    /**
     * @param requested what the request's address or the listener's settings say about all of the logs
     * @param largestLog a log with more bytes becomes a reject
     */
    public ShippedLogs(RawLog.Shipper requested, int largestLog, Memory memory, Receiver receiver) {
        this.requested = requested;
        this.shipper = requested;
        this.inEffect = requested;
        this.largestLog = largestLog;
        this.bodyBytes = Math.max(ALWAYS_FITS, Math.min(largestLog, USUAL_BODY_BYTES));
        this.memory = memory;
        this.receiver = receiver;
    }

    public RawLog.Shipper requested() {
        return requested;
    }

    /** Sets the source, service, host and tags of the logs that are added from now on. */
    public void from(RawLog.Shipper other) throws Refusal {
        if (other.equals(shipper)) {
            return;
        }
        byte[] written = FramedLogs.note(other);
        if (written.length > LONGEST_NOTE) {
            throw new Refusal(
                    HttpStatus.BAD_REQUEST_400, "The labels of a log are over the limit of " + LONGEST_NOTE + " bytes");
        }
        shipper = other;
        note = written;
    }

    /** Adds one log, which is a JSON object or any text. */
    public void add(byte[] bytes, int from, int to) throws Refusal {
        if (to - from > largestLog) {
            addFaulty(
                    bytes,
                    from,
                    to,
                    "The log has " + (to - from) + " bytes, over the limit of " + largestLog
                            + " (limits.intake_request_bytes)");
        } else {
            addFrame("", bytes, from, to);
        }
    }

    public void add(RawLog log) throws Refusal {
        add(log.bytes(), log.offset(), log.offset() + log.length());
    }

    public void add(Tree log) throws Refusal {
        if (json == null) {
            json = new JsonBuffer(memory);
        }
        json.write(log);
        add(json.bytes(), 0, json.length());
    }

    /** Adds whole lines of text, of which several may make one log. */
    public void addLines(byte[] bytes, int from, int to) throws Refusal {
        if (to - from >= Math.min(largestLog, bodyBytes)) {
            addLinesSingly(bytes, from, to);
            return;
        }
        if (!shipper.equals(inEffect)) {
            flush();
        }
        makeRoom(Framing.LINES, to - from + LINE_END.length);
        inEffect = shipper;
        append(bytes, from, to);
        append(LINE_END, 0, LINE_END.length);
    }

    /** Adds a log that is to become a reject. One that no body can hold is kept in numbered parts of equal size. */
    public void addFaulty(byte[] bytes, int from, int to, String fault) throws Refusal {
        long size = to - from;
        long parts = Math.max(1, (size + bodyBytes - 1) / bodyBytes);
        for (int i = 0; i < parts; i++) {
            String detail = parts == 1 ? fault : fault + ". This is part " + (i + 1) + " of " + parts;
            addFrame(detail, bytes, from + (int) (size * i / parts), from + (int) (size * (i + 1) / parts));
        }
    }

    /** The memory that the logs which have not been handed on take. */
    public int heldBytes() {
        return buffer.length;
    }

    /** Hands on what has been added. */
    public void flush() throws Refusal {
        if (length == 0) {
            return;
        }
        RawLog body = new RawLog(
                buffer, 0, length, framing == Framing.LINES ? inEffect : requested, System.currentTimeMillis());
        buffer = EMPTY;
        length = 0;
        inEffect = requested;
        receiver.take(body, framing);
        memory.reserve(-body.bytes().length);
    }

    private void addLinesSingly(byte[] bytes, int from, int to) throws Refusal {
        RawLog text = new RawLog(bytes, from, to - from, shipper, 0);
        for (Iterator<RawLog> lines = Framing.LINES.split(text); lines.hasNext(); ) {
            RawLog line = lines.next();
            if (line.length() < Math.min(largestLog, bodyBytes)) {
                addLines(bytes, line.offset(), line.offset() + line.length());
            } else {
                add(line);
            }
        }
    }

    private void addFrame(String fault, byte[] bytes, int from, int to) throws Refusal {
        if (fault.isEmpty() && Bytes.afterBlanks(bytes, from, to) == to) {
            return;
        }
        byte[] header = FramedLogs.header(fault, to - from);
        makeRoom(Framing.FRAMES, note.length + header.length + to - from);
        if (!shipper.equals(inEffect)) {
            append(note, 0, note.length);
        }
        inEffect = shipper;
        append(header, 0, header.length);
        append(bytes, from, to);
    }

    private void makeRoom(Framing wanted, int more) throws Refusal {
        if (wanted != framing || length + more > bodyBytes) {
            flush();
            framing = wanted;
        }
        if (length + more > buffer.length) {
            int capacity = Math.max(length + more, Math.min(bodyBytes, Math.max(SMALLEST_BUFFER, 2 * buffer.length)));
            memory.reserve(capacity - buffer.length);
            buffer = Arrays.copyOf(buffer, capacity);
        }
    }

    private void append(byte[] bytes, int from, int to) {
        System.arraycopy(bytes, from, buffer, length, to - from);
        length += to - from;
    }
}

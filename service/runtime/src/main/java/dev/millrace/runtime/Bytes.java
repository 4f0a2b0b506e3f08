package dev.millrace.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.rules.event.RawLog;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Searches in the raw bytes of logs. */
public final class Bytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private Bytes() {}

    /** The first position of {@code wanted}, or {@code end}. Every byte of every log passes here, eight at a time. */
    public static int indexOf(byte[] bytes, int from, int end, byte wanted) {
        long pattern = (wanted & 0xFFL) * LOW_BITS;
        int at = from;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            long difference = (long) WORDS.get(bytes, at) ^ pattern;
            long zeros = (difference - LOW_BITS) & ~difference & HIGH_BITS;
            if (zeros != 0) {
                return at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
            }
        }
        while (at < end && bytes[at] != wanted) {
            at++;
        }
        return at;
    }

    /** What ends a line here: a line feed or, in text that has none, a carriage return. */
    public static byte lineEnd(byte[] bytes, int from, int end) {
        return (byte) (indexOf(bytes, from, end, (byte) '\n') < end ? '\n' : '\r');
    }

    /** The position after the last {@code wanted}, or {@code from}. */
    public static int afterLast(byte[] bytes, int from, int end, byte wanted) {
        int at = end;
        while (at > from && bytes[at - 1] != wanted) {
            at--;
        }
        return at;
    }

    public static int afterByteOrderMark(byte[] bytes, int from, int end) {
        int after = from + BYTE_ORDER_MARK.length;
        return after <= end && Arrays.equals(bytes, from, after, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length)
                ? after
                : from;
    }

    public static int afterBlanks(byte[] bytes, int from, int end) {
        int at = from;
        while (at < end && (bytes[at] == ' ' || bytes[at] == '\t' || bytes[at] == '\r' || bytes[at] == '\n')) {
            at++;
        }
        return at;
    }

    static RawLog slice(RawLog whole, int from, int end) {
        return new RawLog(whole.bytes(), from, end - from, whole.shipper(), whole.receivedAt());
    }
}

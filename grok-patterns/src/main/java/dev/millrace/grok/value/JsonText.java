package dev.millrace.grok.value;

import com.fasterxml.jackson.core.io.CharTypes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Writes a string value. Jackson looks at each character; this looks at eight at a time, and copies plain text whole. */
final class JsonText {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    /** Below this, making the bytes costs more than it saves. */
    static final int MIN_LENGTH = 24;

    /** For each ASCII character, the letter that follows its backslash, if it has one. */
    private static final int[] ESCAPES = CharTypes.get7BitOutputEscapes();

    private static final int NO_SHORT_ESCAPE = -1;

    private JsonText() {}

    /**
     * Writes the text and its quotes, for which there must be room for twice its length and two.
     *
     * @return where it ends, or -1 if the text is left to Jackson
     */
    static int write(String text, byte[] out, int start) {
        // A character past Latin-1 becomes a question mark here, so each of those is checked against the text.
        byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
        if (bytes.length != text.length()) {
            return -1;
        }
        out[start] = '"';
        int shift = start + 1;
        int copied = 0;
        for (int at = nextSpecial(bytes, 0, bytes.length);
                at < bytes.length;
                at = nextSpecial(bytes, at + 1, bytes.length)) {
            char c = text.charAt(at);
            int escape = c < ESCAPES.length ? ESCAPES[c] : NO_SHORT_ESCAPE;
            if (escape > 0) {
                System.arraycopy(bytes, copied, out, copied + shift, at - copied);
                out[at + shift++] = '\\';
                bytes[at] = (byte) escape;
                copied = at;
            } else if (c != '?') {
                return -1;
            }
        }
        System.arraycopy(bytes, copied, out, copied + shift, bytes.length - copied);
        out[bytes.length + shift] = '"';
        return bytes.length + shift + 1;
    }

    static void putWord(byte[] bytes, int at, long word) {
        WORDS.set(bytes, at, word);
    }

    static boolean isAscii(byte[] bytes, int from, int to) {
        long bits = 0;
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            bits |= (long) WORDS.get(bytes, at);
        }
        for (; at < to; at++) {
            bits |= bytes[at];
        }
        return (bits & HIGH_BITS) == 0;
    }

    /** The next quote, backslash, question mark, control or non-ASCII byte, or the end. It needs an array of eight. */
    static int nextSpecial(byte[] bytes, int from, int end) {
        int lastWord = bytes.length - Long.BYTES;
        int at = from;
        for (int stop = Math.min(end, lastWord); at < stop; at += Long.BYTES) {
            long special = special((long) WORDS.get(bytes, at));
            if (special != 0) {
                return Math.min(end, at + (Long.numberOfTrailingZeros(special) >>> 3));
            }
        }
        if (at >= end) {
            return end;
        }
        // The zeros shifted in stop the scan at the end.
        long special = special((long) WORDS.get(bytes, lastWord) >>> Byte.SIZE * (at - lastWord));
        return Math.min(end, at + (Long.numberOfTrailingZeros(special) >>> 3));
    }

    /** Subtracting sets the high bit of a byte that was smaller. One flipped bit moves the quote next to the controls. */
    private static long special(long word) {
        return (word | ((word ^ 2 * ONES) - '!' * ONES) | ((word ^ '\\' * ONES) - ONES) | ((word ^ '?' * ONES) - ONES))
                & HIGH_BITS;
    }
}

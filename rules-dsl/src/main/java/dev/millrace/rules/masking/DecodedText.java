package dev.millrace.rules.masking;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A text with some of its encoding undone, which knows where each of its characters stands in the original.
 *
 * @param origins for each character, the start and the end of what spelled it. Null if this is the original
 */
@SuppressWarnings("ArrayRecordComponent")
record DecodedText(String text, int @Nullable [] origins) {

    static DecodedText of(String original) {
        return new DecodedText(original, null);
    }

    /** Where the spelling of a character starts in the original. */
    int startOf(int index) {
        return origins == null ? index : origins[2 * index];
    }

    /** Where the spelling of a character ends in the original. */
    int endOf(int index) {
        return origins == null ? index + 1 : origins[2 * index + 1];
    }

    /** The first character whose spelling ends after an offset in the original, or the length if there is none. */
    int indexAt(int offset) {
        int low = 0;
        int high = text.length();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (endOf(middle) > offset) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** Another reading, with one character in the place of each of these. */
    DecodedText readAs(String sameLength) {
        return new DecodedText(sameLength, origins);
    }

    /** Makes the next layer of decoding out of parts of a text. */
    static final class Builder {
        private final DecodedText source;
        private final StringBuilder text;
        private int[] origins;

        Builder(DecodedText source, int expectedLength) {
            this.source = source;
            this.text = new StringBuilder(expectedLength);
            this.origins = new int[2 * expectedLength];
        }

        /** Takes characters of the source as they are. */
        void copy(int from, int to) {
            int next = makeRoom(to - from);
            for (int at = from; at < to; at++) {
                origins[next++] = source.startOf(at);
                origins[next++] = source.endOf(at);
            }
            text.append(source.text, from, to);
        }

        /** Adds the character that a part of the source stands for. */
        void add(int codePoint, int from, int to) {
            int next = makeRoom(Character.charCount(codePoint));
            for (int i = 0; i < Character.charCount(codePoint); i++) {
                origins[next++] = source.startOf(from);
                origins[next++] = source.endOf(to - 1);
            }
            text.appendCodePoint(codePoint);
        }

        DecodedText build() {
            return new DecodedText(text.toString(), origins);
        }

        private int makeRoom(int characters) {
            int needed = 2 * (text.length() + characters);
            if (needed > origins.length) {
                origins = Arrays.copyOf(origins, 2 * needed);
            }
            return 2 * text.length();
        }
    }
}

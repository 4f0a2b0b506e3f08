package dev.millrace.connectors.opensearch.logs;

import dev.millrace.rules.query.Field;
import dev.millrace.rules.query.Words;
import java.util.HexFormat;

/**
 * How values are spelled in the one searchable field. A term is a name, a mark and the value in a form that sorts:
 *
 * <pre>
 * &#64;http.status=200     the text of any scalar
 * &#64;http.status#c069!   a number, or with $ at the end a numeric string
 * &#64;client~0000...0a01  an IP address
 * service=shop         a reserved field, folded
 * tags=shard:12        a tag, folded
 * :shard#c028$         the number or address in a tag
 * </pre>
 */
final class Terms {
    static final char ATTRIBUTE = '@';
    static final char TAG = ':';

    static final char TEXT = '=';
    static final char NUMBER = '#';
    static final char ADDRESS = '~';

    /** Both ends sort below every digit, so that a number's trailing zeros can be left out. */
    static final char END_OF_NUMBER = '!';

    static final char END_OF_NUMERIC_STRING = '$';

    /** Lucene refuses a document with a longer term. */
    static final int MAX_BYTES = 32_766;

    private static final char ESCAPE = '\\';
    private static final HexFormat HEX = HexFormat.of();

    private Terms() {}

    /** What stands before the mark. */
    static String name(Field field) {
        if (field instanceof Field.Reserved) {
            return field.key();
        }
        return field instanceof Field.Tag ? escaped(TAG, Words.fold(field.key())) : escaped(ATTRIBUTE, field.key());
    }

    /** What stands before the text of a value. */
    static String textPrefix(Field field) {
        return field instanceof Field.Tag
                ? textPrefix(Field.Reserved.TAGS) + Words.fold(field.key()) + ':'
                : name(field) + TEXT;
    }

    static StringBuilder appendSortable(StringBuilder term, double number) {
        long bits = Double.doubleToLongBits(number + 0.0); // Adding zero turns -0.0 into 0.0.
        for (long rest = bits < 0 ? ~bits : bits | Long.MIN_VALUE; rest != 0; rest <<= 4) {
            term.append(HEX.toLowHexDigit((int) (rest >>> 60)));
        }
        return term;
    }

    static StringBuilder appendSortable(StringBuilder term, byte[] address) {
        for (byte part : address) {
            term.append(HEX.toHighHexDigit(part)).append(HEX.toLowHexDigit(part));
        }
        return term;
    }

    static StringBuilder appendKey(StringBuilder term, String key) {
        int copied = 0;
        for (int at = 0; at < key.length(); at++) {
            char c = key.charAt(at);
            if (c == TEXT || c == NUMBER || c == ADDRESS || c == ESCAPE) {
                term.append(key, copied, at).append(ESCAPE);
                copied = at;
            }
        }
        return copied == 0 ? term.append(key) : term.append(key, copied, key.length());
    }

    private static String escaped(char kind, String key) {
        return appendKey(new StringBuilder().append(kind), key).toString();
    }
}

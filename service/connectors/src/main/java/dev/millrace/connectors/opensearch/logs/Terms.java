package dev.millrace.connectors.opensearch.logs;

import dev.millrace.rules.query.Field;
import dev.millrace.rules.query.Words;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * How values are spelled in the one searchable field. A term is a name, a mark and the value in a form that sorts:
 *
 * <pre>
 * &#64;job.state=done      the text of any scalar
 * &#64;job.load#bff8!      a number, or with $ at the end a numeric string
 * &#64;job.id#c069!=200    both in one term, if the text is a few digits
 * &#64;client~40a000001    an IP address
 * Hmethod=GET          an attribute under one of the standard paths, here http.
 * service=shop         a reserved field, folded
 * tags=shard:12        a tag, folded
 * :shard#c028$         the number or address in a tag
 * </pre>
 */
final class Terms {
    static final char TEXT = '=';
    static final char NUMBER = '#';
    static final char ADDRESS = '~';

    /** Both ends sort below every digit, so that a number's trailing zeros can be left out. */
    static final char END_OF_NUMBER = '!';

    static final char END_OF_NUMERIC_STRING = '$';

    /** Sorts above both ends, and below every digit. */
    static final char PAST_NUMBER = '%';

    /** Stands between the terms of a log. It is one byte, needs no escape in JSON, and is all but absent from logs. */
    static final char SEPARATOR = '\u007F';

    /** Takes the separator's place inside a term. As its neighbour, it compares alike with every other character. */
    static final char STAND_IN = '\u0080';

    /** A double holds every integer of this many digits. */
    static final int MAX_JOINED_DIGITS = 15;

    /** Lucene refuses a document with a longer term. */
    static final int MAX_BYTES = 32_766;

    private static final char ATTRIBUTE = '@';
    private static final char TAG = ':';
    private static final char ESCAPE = '\\';
    private static final HexFormat HEX = HexFormat.of();
    private static final byte[] IPV4_PREFIX = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1};

    private record Abbreviation(String path, char letter) {}

    /** Where the processors put their results. Each path comes before those that it starts with. */
    private static final List<Abbreviation> ABBREVIATIONS = List.of(
            new Abbreviation("http.useragent_details.browser.", 'B'),
            new Abbreviation("http.useragent_details.device.", 'D'),
            new Abbreviation("http.useragent_details.os.", 'O'),
            new Abbreviation("http.url_details.queryString.", 'Q'),
            new Abbreviation("http.url_details.", 'U'),
            new Abbreviation("http.", 'H'),
            new Abbreviation("network.client.geoip.", 'G'),
            new Abbreviation("network.client.", 'C'),
            new Abbreviation("network.", 'N'));

    private Terms() {}

    /** What stands before the mark. */
    static String name(Field field) {
        if (field instanceof Field.Reserved) {
            return field.key();
        }
        return field instanceof Field.Tag ? escaped(TAG, Words.fold(field.key())) : attributeName(field.key());
    }

    static String attributeName(String path) {
        for (Abbreviation known : ABBREVIATIONS) {
            if (path.startsWith(known.path)) {
                return escaped(known.letter, path.substring(known.path.length()));
            }
        }
        return escaped(ATTRIBUTE, path);
    }

    /** The name of every attribute inside the object at this path starts with one of these. */
    static List<String> namesInside(String path) {
        String parent = path + '.';
        Stream<String> deeper = ABBREVIATIONS.stream()
                .filter(known -> known.path.startsWith(parent))
                .map(known -> String.valueOf(known.letter));
        return Stream.concat(Stream.of(attributeName(parent)), deeper)
                .distinct()
                .toList();
    }

    /** What stands before the text of a value. */
    static String textPrefix(Field field) {
        return field instanceof Field.Tag
                ? textPrefix(Field.Reserved.TAGS) + withoutSeparator(Words.fold(field.key())) + ':'
                : name(field) + TEXT;
    }

    /** Whether a value with this text has one term for both its number and its text, unless it is in a tag. */
    static boolean isJoined(String text) {
        if (text.isEmpty() || text.length() > MAX_JOINED_DIGITS) {
            return false;
        }
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) < '0' || text.charAt(at) > '9') {
                return false;
            }
        }
        return true;
    }

    static String withoutSeparator(String text) {
        return text.indexOf(SEPARATOR) < 0 ? text : text.replace(SEPARATOR, STAND_IN);
    }

    static StringBuilder appendSortable(StringBuilder term, double number) {
        long bits = Double.doubleToLongBits(number + 0.0); // Adding zero turns -0.0 into 0.0.
        for (long rest = bits < 0 ? ~bits : bits | Long.MIN_VALUE; rest != 0; rest <<= 4) {
            term.append(HEX.toLowHexDigit((int) (rest >>> 60)));
        }
        return term;
    }

    /** A digit says whether the address is below, among or above those of IPv4, which need only their last bytes. */
    static StringBuilder appendSortable(StringBuilder term, byte[] address) {
        int side = Arrays.compareUnsigned(address, 0, IPV4_PREFIX.length, IPV4_PREFIX, 0, IPV4_PREFIX.length);
        term.append((char) ('4' + Integer.signum(side)));
        for (int at = side == 0 ? IPV4_PREFIX.length : 0; at < address.length; at++) {
            term.append(HEX.toHighHexDigit(address[at])).append(HEX.toLowHexDigit(address[at]));
        }
        return term;
    }

    private static String escaped(char kind, String key) {
        StringBuilder name = new StringBuilder().append(kind);
        for (int at = 0; at < key.length(); at++) {
            char c = key.charAt(at);
            if (c == TEXT || c == NUMBER || c == ADDRESS || c == ESCAPE) {
                name.append(ESCAPE);
            }
            name.append(c);
        }
        return withoutSeparator(name.toString());
    }
}

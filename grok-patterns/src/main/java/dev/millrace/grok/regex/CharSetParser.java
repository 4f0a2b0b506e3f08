package dev.millrace.grok.regex;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses whatever stands for one character: literals, escapes and bracketed classes. */
final class CharSetParser {
    private static final int MAX_UNICODE_RANGES = 200_000;
    private static final int MAX_PROPERTIES = 20;
    private static final int COST_OF_CASE_FOLDING = 50;
    private static final CharSet HORIZONTAL_SPACE = CharSet.ranges(
            "\t\t  \u00a0\u00a0\u1680\u1680\u180e\u180e\u2000\u200a\u202f\u202f\u205f\u205f\u3000\u3000");
    static final CharSet VERTICAL_SPACE = CharSet.ranges("\n\r\u0085\u0085\u2028\u2029");

    private final PatternCursor in;
    private final Set<String> properties = new HashSet<>();
    private int unicodeRanges;

    CharSetParser(PatternCursor in) {
        this.in = in;
    }

    CharSet literal(int codePoint) {
        return cased(CharSet.of(codePoint));
    }

    /** After a backslash. */
    CharSet escape() {
        CharSet named = namedSet();
        return named != null ? named : literal(escapedCharacter());
    }

    /** After an opening bracket. */
    CharSet bracketed() {
        int open = in.at - 1;
        in.descend(open);
        boolean negated = in.take('^');
        CharSet required = null;
        List<CharSet> members = new ArrayList<>();
        for (in.skipLayout(); (members.isEmpty() && required == null) || !in.take(']'); in.skipLayout()) {
            if (in.peek() == PatternCursor.END) {
                throw in.fault("This '[' is never closed; write \\[ for the character itself", open);
            }
            if (in.take("&&")) {
                required = members.isEmpty() ? required : both(required, members);
                members.clear();
            } else {
                members.add(member());
            }
        }
        in.ascend();
        CharSet set = both(required, members);
        return negated ? set.complement() : set;
    }

    private CharSet both(@Nullable CharSet required, List<CharSet> members) {
        if (required == null) {
            return CharSet.union(members);
        }
        charge(required.rangeCount());
        return members.isEmpty() ? required : required.intersect(CharSet.union(members));
    }

    private CharSet member() {
        int start = in.at;
        if (in.take('[')) {
            return bracketed();
        }
        if (in.take("\\Q")) {
            return cased(
                    CharSet.union(in.quoted().codePoints().mapToObj(CharSet::of).toList()));
        }
        boolean escaped = in.take('\\');
        CharSet named = escaped ? namedSet() : null;
        if (named != null) {
            return named;
        }
        int first = escaped ? escapedCharacter() : in.next();
        if (in.text.startsWith("-]", in.at) || in.text.startsWith("-[", in.at) || !in.take('-')) {
            return literal(first);
        }
        int last = in.take('\\') ? escapedCharacter() : in.next();
        if (last < first) {
            throw in.fault("The range " + in.text.substring(start, in.at) + " runs backwards", start);
        }
        return cased(CharSet.range(first, last));
    }

    private @Nullable CharSet namedSet() {
        int letter = in.peek();
        if ("dDwWsShHvVpP".indexOf(letter) < 0) {
            return null;
        }
        int start = in.at++ - 1;
        CharSet set = switch (letter | ' ') {
            case 'd' -> in.has('U') ? unicode("\\d", start) : CharSet.DIGIT;
            case 'w' -> in.has('U') ? unicode("\\w", start) : CharSet.WORD;
            case 's' -> in.has('U') ? unicode("\\s", start) : CharSet.SPACE;
            case 'h' -> HORIZONTAL_SPACE;
            case 'v' -> VERTICAL_SPACE;
            default -> property(in.take('{') ? in.until('}') : Character.toString(in.next()), start);
        };
        return Character.isUpperCase(letter) ? set.complement() : set;
    }

    private CharSet property(String name, int start) {
        CharSet posix = in.has('U') ? null : UnicodeSets.posix(name);
        return posix != null ? cased(posix) : unicode("\\p{" + name + "}", start);
    }

    private CharSet unicode(String escape, int start) {
        String expression = (in.has('U') ? "(?U)" : "") + (in.has('i') ? "(?i)" : "") + escape;
        if (properties.add(expression) && properties.size() > MAX_PROPERTIES) {
            throw in.fault("A pattern can use at most " + MAX_PROPERTIES + " different Unicode properties", start);
        }
        CharSet set = UnicodeSets.acceptedBy(expression);
        if (set == null) {
            throw in.fault("Unknown character property " + escape, start);
        }
        charge(set.rangeCount());
        return set;
    }

    private int escapedCharacter() {
        int start = in.at - 1;
        int letter = in.next();
        int value = switch (letter) {
            case 't' -> '\t';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 'f' -> '\f';
            case 'a' -> 0x07;
            case 'e' -> 0x1b;
            case 'c' -> in.next() ^ 0x40;
            case '0' -> in.number(8, in.peek() <= '3' ? 3 : 2);
            case 'x' -> in.take('{') ? bracedHex() : hex(2);
            case 'u' -> utf16();
            case 'N' -> in.take('{') ? named(in.until('}'), start) : -1;
            default -> letter != '_' && CharSet.WORD.contains(letter) ? -1 : letter;
        };
        if (!Character.isValidCodePoint(value)) {
            throw in.fault("Unknown escape " + in.text.substring(start, in.at), start);
        }
        return value;
    }

    private int bracedHex() {
        int value = in.number(16, Integer.MAX_VALUE);
        return in.take('}') ? value : -1;
    }

    private int hex(int digits) {
        int end = in.at + digits;
        int value = in.number(16, digits);
        return in.at == end ? value : -1;
    }

    private int utf16() {
        int unit = hex(4);
        int afterFirst = in.at;
        if (Character.isHighSurrogate((char) unit) && in.take("\\u")) {
            char low = (char) hex(4);
            if (Character.isLowSurrogate(low)) {
                return Character.toCodePoint((char) unit, low);
            }
            in.at = afterFirst;
        }
        return unit;
    }

    private int named(String name, int start) {
        try {
            return Character.codePointOf(name);
        } catch (IllegalArgumentException e) {
            throw in.fault("Unknown character name " + name, start);
        }
    }

    private CharSet cased(CharSet set) {
        if (!in.has('i')) {
            return set;
        }
        if (in.has('u') || in.has('U')) {
            charge(COST_OF_CASE_FOLDING);
            CharSet folded = UnicodeSets.withAllCases(set);
            charge(folded.rangeCount());
            return folded;
        }
        return set.withAsciiCases();
    }

    private void charge(int ranges) {
        unicodeRanges += ranges;
        if (unicodeRanges > MAX_UNICODE_RANGES) {
            throw in.fault("The pattern's character classes are too large", in.at - 1);
        }
    }
}

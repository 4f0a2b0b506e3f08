package dev.millrace.grok.filter;

import dev.millrace.grok.value.Pairs;
import java.util.Arrays;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Finds {@code key=value} pairs anywhere in a text.
 *
 * <p>A pair starts after a delimiter and ends before one. Key and value are each quoted, or the longest run of bare
 * characters that lets the pair succeed. A regex would find that by backtracking, in quadratic time. But the best
 * separator and the best end in a run do not depend on where in the run a pair starts, so each is found once.
 */
final class KeyValueFilter implements TextFilter {
    private static final int NONE = -1;
    private static final int MAX_SEPARATOR = 32;
    private static final int REMEMBERED_KEYS = 64;
    private static final int MAX_REMEMBERED_KEY = 64;
    private static final String DEFAULT_QUOTES = "\"\"''<>";

    private final String separator;
    private final CharacterSet bare;
    private final CharacterSet beforePair;
    private final CharacterSet afterPair;
    private final String opens;
    private final String closes;

    /** For each ASCII character, its place in {@link #opens}. */
    private final int[] quoteKinds = new int[128];

    /**
     * The key that was last seen at each place in a line. Lines repeat their keys, and one that is handed out again has
     * its hash. Shared without a lock: a stale read only costs a new string.
     */
    private final @Nullable Key[] recentKeys = new Key[REMEMBERED_KEYS];

    /** The most pairs that a line has had, up to {@link #REMEMBERED_KEYS}. Shared likewise. */
    private int mostPairs;

    private record Key(String name, char[] chars, boolean hasDot) {
        Key(String name) {
            this(name, name.toCharArray(), name.indexOf('.') >= 0);
        }
    }

    private KeyValueFilter(String separator, String extraCharacters, String quotes, String delimiters) {
        this.separator = separator;
        bare = new CharacterSet("\\w.\\-@", extraCharacters);
        beforePair = new CharacterSet("", delimiters.isEmpty() ? "\\s,;([{" : delimiters);
        afterPair = new CharacterSet("", delimiters.isEmpty() ? "\\s,;)]}" : delimiters);
        StringBuilder opening = new StringBuilder();
        StringBuilder closing = new StringBuilder();
        for (int i = 0; i < quotes.length(); i += 2) {
            opening.append(quotes.charAt(i));
            closing.append(quotes.charAt(Math.min(i + 1, quotes.length() - 1)));
        }
        opens = opening.toString();
        closes = closing.toString();
        Arrays.setAll(quoteKinds, opens::indexOf);
    }

    static Filter of(Call call) {
        Arguments arguments = new Arguments(call, "([separator[, characters[, quotes[, delimiters]]]])");
        arguments.requireCount(0, 4);
        String separator = arguments.text(0, "=");
        if (separator.isEmpty() || separator.length() > MAX_SEPARATOR) {
            throw arguments.fault("the separator must have 1 to " + MAX_SEPARATOR + " characters");
        }
        String quotes = arguments.text(2, "");
        try {
            return new KeyValueFilter(
                    separator,
                    arguments.text(1, ""),
                    quotes.isEmpty() ? DEFAULT_QUOTES : quotes,
                    arguments.text(3, ""));
        } catch (PatternSyntaxException e) {
            throw arguments.fault("a list of characters is not a valid regex character class: " + e.getDescription());
        }
    }

    @Override
    public @Nullable Object applyToText(String text) {
        Scan scan = new Scan(text);
        int at = 0;
        while (at < text.length()) {
            int end = at == 0 || beforePair.contains(scan.chars[at - 1]) ? scan.pairAt(at) : NONE;
            at = Math.max(at, end) + 1;
        }
        if (scan.found > mostPairs && scan.found <= REMEMBERED_KEYS) {
            mostPairs = scan.found;
        }
        return scan.pairs.isEmpty() ? null : scan.pairs.toTree();
    }

    private int quoteKind(char c) {
        return c < quoteKinds.length ? quoteKinds[c] : opens.indexOf(c);
    }

    private final class Scan {
        private final String text;
        private final char[] chars;
        private final Pairs pairs = new Pairs(mostPairs);
        private int found;

        // The run of bare characters that the latest start lay in, and its last separator that has a value.
        private int runEnd;
        private int lastEndInRun;
        private int keyEndInRun;
        private int valueEndInRun;

        Scan(String text) {
            this.text = text;
            this.chars = text.toCharArray();
        }

        /** Takes the pair that starts here, and returns its end. */
        int pairAt(int start) {
            if (start >= runEnd) {
                enterRun(start);
            }
            int keyEnd = quotedEnd(start, true);
            int valueEnd = keyEnd == NONE ? NONE : valueEnd(keyEnd + separator.length());
            if (valueEnd == NONE) {
                if (keyEndInRun <= start) {
                    return NONE;
                }
                keyEnd = keyEndInRun;
                valueEnd = valueEndInRun;
            }
            add(key(start, keyEnd), keyEnd + separator.length(), valueEnd);
            return valueEnd;
        }

        private void enterRun(int start) {
            runEnd = bareEnd(start);
            lastEndInRun = lastPairEnd(start, runEnd);
            for (keyEndInRun = runEnd; keyEndInRun > start; keyEndInRun--) {
                if (separatesAt(keyEndInRun)) {
                    valueEndInRun = valueEnd(keyEndInRun + separator.length());
                    if (valueEndInRun != NONE) {
                        return;
                    }
                }
            }
        }

        private int valueEnd(int start) {
            int quoted = quotedEnd(start, false);
            if (quoted != NONE) {
                return quoted;
            }
            int end = start < runEnd ? lastEndInRun : lastPairEnd(start, bareEnd(start));
            return end > start ? end : NONE;
        }

        private int quotedEnd(int start, boolean key) {
            int kind = start < chars.length ? quoteKind(chars[start]) : NONE;
            if (kind == NONE) {
                return NONE;
            }
            char open = opens.charAt(kind);
            char close = closes.charAt(kind);
            for (int at = start + 1; at < chars.length; at++) {
                char c = chars[at];
                if (c == close && (key ? separatesAt(at + 1) : endsPair(at + 1))) {
                    return at + 1;
                }
                if (c == open) {
                    break;
                }
            }
            return NONE;
        }

        private int bareEnd(int start) {
            int at = start;
            while (at < chars.length && bare.contains(chars[at])) {
                at++;
            }
            return at;
        }

        private int lastPairEnd(int start, int limit) {
            int end = limit;
            while (end > start && !endsPair(end)) {
                end--;
            }
            return end;
        }

        private boolean endsPair(int at) {
            return at == chars.length || afterPair.contains(chars[at]);
        }

        private boolean separatesAt(int at) {
            return at < chars.length
                    && chars[at] == separator.charAt(0)
                    && (separator.length() == 1 || text.startsWith(separator, at));
        }

        /** Its name is empty if it is no key. */
        private Key key(int start, int end) {
            int place = found++ % REMEMBERED_KEYS;
            Key recent = recentKeys[place];
            if (recent != null && recent.chars.length == end - start && isAt(recent.chars, start)) {
                return recent;
            }
            String written = text.substring(start, end).trim();
            boolean quoted = isQuoted(written);
            String name = quoted ? inside(written) : written;
            Key key = new Key(name.indexOf(' ') < 0 ? name : "");
            if (!quoted && !key.name.isEmpty() && written.length() <= MAX_REMEMBERED_KEY) {
                recentKeys[place] = key;
            }
            return key;
        }

        private boolean isAt(char[] wanted, int start) {
            int at = 0;
            while (at < wanted.length && wanted[at] == chars[start + at]) {
                at++;
            }
            return at == wanted.length;
        }

        private void add(Key key, int valueStart, int valueEnd) {
            int start = valueStart;
            int end = valueEnd;
            while (end > start && (chars[end - 1] <= ' ' || chars[end - 1] == ',')) {
                end--;
            }
            while (start < end && chars[start] <= ' ') {
                start++;
            }
            Object value = key.chars.length == 0 || start == end ? null : value(start, end);
            if (value != null) {
                pairs.add(key.name, key.hasDot, value);
            }
        }

        private @Nullable Object value(int start, int end) {
            if (quoteKind(chars[start]) == NONE) {
                long plain = Scalars.plainInteger(chars, start, end);
                if (plain >= 0) {
                    return plain;
                }
            }
            String value = text.substring(start, end);
            if (value.equals("null")) {
                return null;
            }
            if (isQuoted(value)) {
                return value.length() > 2 ? inside(value) : null;
            }
            return Scalars.typed(value);
        }

        private boolean isQuoted(String token) {
            int kind = token.length() < 2 ? NONE : quoteKind(token.charAt(0));
            return kind != NONE && token.charAt(token.length() - 1) == closes.charAt(kind);
        }

        private String inside(String quoted) {
            return quoted.substring(1, quoted.length() - 1).trim();
        }
    }
}

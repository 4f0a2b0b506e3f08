package dev.millrace.grok.filter;

import dev.millrace.grok.value.Members;
import dev.millrace.grok.value.Tree;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what Ruby prints for a hash: {@code {:a=>1, "b"=>[nil, "x"], c: #<Thing 7>}}. */
final class RubyHash {
    private static final char END = '\uFFFF';

    private final String text;
    private int at;
    private boolean failed;

    private RubyHash(String text) {
        this.text = text;
    }

    /** The hash that the text starts with, or null. */
    static @Nullable Tree parse(String text) {
        RubyHash reader = new RubyHash(text);
        Tree hash = reader.take("{") ? reader.hash(0) : null;
        return reader.failed ? null : hash;
    }

    private Tree hash(int depth) {
        Tree hash = new Tree();
        while (!failed && !take("}")) {
            String key = key();
            failed |= !take("=>") && !take(":");
            Members.add(hash, key, value(depth + Members.levels(key)));
            failed |= !take(",") && peek() != '}';
        }
        return hash;
    }

    private List<@Nullable Object> array(int depth) {
        List<@Nullable Object> elements = new ArrayList<>();
        // Logstash cuts a long array off and closes only the hash around it.
        while (!failed && !take("]") && peek() != '}') {
            elements.add(value(depth + 1));
            failed |= !take(",") && peek() != ']' && peek() != '}';
        }
        return elements;
    }

    private String key() {
        take(":");
        if (isQuote(peek())) {
            return quoted();
        }
        int start = at;
        while (at < text.length() && text.charAt(at) > ' ' && "=,{}".indexOf(text.charAt(at)) < 0) {
            if (text.startsWith("::", at)) {
                at++;
            } else if (text.charAt(at) == ':') {
                break;
            }
            at++;
        }
        failed |= at == start;
        return text.substring(start, at);
    }

    private @Nullable Object value(int depth) {
        failed |= depth > Members.MAX_DEPTH;
        if (failed) {
            return null;
        }
        if (take("{")) {
            return hash(depth);
        }
        if (take("[")) {
            return array(depth);
        }
        boolean symbol = take(":");
        if (isQuote(peek())) {
            return quoted();
        }
        String word = unquoted();
        return symbol ? word : typed(word);
    }

    private static @Nullable Object typed(String word) {
        return switch (word) {
            case "nil", "null" -> null;
            case "true" -> Boolean.TRUE;
            case "false" -> Boolean.FALSE;
            default -> Scalars.doubleOrText(word);
        };
    }

    /** A number, a word, or an inspected object, whose commas lie inside its own brackets. */
    private String unquoted() {
        int start = at;
        int open = 0;
        for (; at < text.length(); at++) {
            char c = text.charAt(at);
            if (open == 0 && (c == ',' || c == '}' || c == ']')) {
                break;
            }
            if ("<{[(".indexOf(c) >= 0) {
                open++;
            } else if (open > 0 && ("}])".indexOf(c) >= 0 || c == '>' && text.charAt(at - 1) != '=')) {
                open--;
            }
        }
        failed |= at == start;
        return text.substring(start, at).trim();
    }

    private String quoted() {
        char quote = text.charAt(at++);
        StringBuilder value = new StringBuilder();
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == quote) {
                return value.toString();
            }
            value.append(c == '\\' && at < text.length() ? escaped(quote) : c);
        }
        failed = true;
        return "";
    }

    /** An escape that Ruby would not have written keeps its backslash. */
    private char escaped(char quote) {
        char c = text.charAt(at);
        if (c == 'u' && quote == '"' && isHex(at + 1, at + 5)) {
            at += 5;
            return (char) HexFormat.fromHexDigits(text, at - 4, at);
        }
        int known = (quote == '"' ? "\\\"#'ntre" : "\\\"#'").indexOf(c);
        if (known < 0) {
            return '\\';
        }
        at++;
        return "\\\"#'\n\t\r\033".charAt(known);
    }

    private boolean isHex(int from, int to) {
        return to <= text.length() && text.substring(from, to).chars().allMatch(HexFormat::isHexDigit);
    }

    private static boolean isQuote(char c) {
        return c == '"' || c == '\'';
    }

    private boolean take(String token) {
        boolean found = peek() != END && text.startsWith(token, at);
        at += found ? token.length() : 0;
        return found;
    }

    private char peek() {
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        return at < text.length() ? text.charAt(at) : END;
    }
}

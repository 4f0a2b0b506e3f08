package dev.millrace.grok;

import dev.millrace.grok.filter.Call;
import dev.millrace.grok.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Finds the tokens in a rule's pattern. What lies between them is a regular expression. */
final class TokenParser {
    private static final int MAX_CALL_DEPTH = 10;
    private static final int MAX_DESTINATION_DEPTH = 100;

    private final String text;
    private int at;

    private TokenParser(RuleLine line) {
        this.text = line.text();
        this.at = line.patternStart();
    }

    static List<Token> parse(RuleLine line, Consumer<GrokFault> faults) {
        TokenParser parser = new TokenParser(line);
        List<Token> tokens = new ArrayList<>();
        while (parser.seekToken()) {
            try {
                tokens.add(parser.token());
            } catch (IllegalArgumentException e) {
                faults.accept(line.fault(parser.at, String.valueOf(e.getMessage())));
            }
        }
        return tokens;
    }

    private boolean seekToken() {
        while (at < text.length() && !startsToken()) {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return at < text.length();
    }

    /** A percent sign with a repeat count, as in {@code %{2}}, is no token. */
    private boolean startsToken() {
        if (!text.startsWith("%{", at)) {
            return false;
        }
        int end = at + 2;
        while (end < text.length() && "0123456789,".indexOf(text.charAt(end)) >= 0) {
            end++;
        }
        return end == at + 2 || !text.startsWith("}", end);
    }

    private Token token() {
        int from = at;
        at += 2;
        take("?>");
        Call matcher = call("a matcher or rule name", 0);
        boolean grouped = take(":");
        List<String> destination = grouped ? destination() : List.of();
        boolean filtered = take(":") && !sees('}');
        int filterAt = at;
        Call filter = filtered ? call("a filter name", 0) : null;
        if (!take("}")) {
            throw new IllegalArgumentException(
                    sees(':') ? "A token takes one filter at most" : "Expected '}' to close the token");
        }
        return new Token(from, at, matcher, grouped, destination, filter, filterAt);
    }

    private List<String> destination() {
        List<String> keys = new ArrayList<>();
        while (!sees(':') && !sees('}')) {
            if (keys.size() == MAX_DESTINATION_DEPTH) {
                throw new IllegalArgumentException("An attribute can be at most " + keys.size() + " levels deep");
            }
            keys.add(text.startsWith("[\"", at) ? quotedKey() : bareKey());
            take(".");
        }
        return keys;
    }

    private String quotedKey() {
        at++;
        String key = string();
        if (!take("]")) {
            throw new IllegalArgumentException("Expected ']' after the quoted key");
        }
        return key;
    }

    private String bareKey() {
        int start = at;
        while (at < text.length() && ".:{}\"%".indexOf(text.charAt(at)) < 0 && !text.startsWith("[\"", at)) {
            at++;
        }
        if (at == start) {
            throw new IllegalArgumentException("Expected an attribute name, or '}' to close the token");
        }
        return text.substring(start, at).strip();
    }

    private Call call(String expected, int depth) {
        if (depth > MAX_CALL_DEPTH) {
            throw new IllegalArgumentException("Filters are nested more than " + MAX_CALL_DEPTH + " deep");
        }
        int start = RuleLine.afterBlanks(text, at);
        at = RuleLine.afterName(text, start);
        if (at == start) {
            throw new IllegalArgumentException("Expected " + expected);
        }
        String name = text.substring(start, at);
        List<Object> arguments = new ArrayList<>();
        if (take("(") && !take(")")) {
            do {
                arguments.add(argument(depth));
            } while (take(","));
            if (!take(")")) {
                throw new IllegalArgumentException("Expected ',' or ')' after the argument");
            }
        }
        return new Call(name, List.copyOf(arguments));
    }

    private Object argument(int depth) {
        if (sees('"') || sees('\'')) {
            return string();
        }
        int start = at;
        while (at < text.length() && "0123456789+-.eE".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        double number = Values.number(text.substring(start, at));
        if (!Double.isNaN(number)) {
            return number;
        }
        at = start;
        Call call = call("a quoted string, a number or a filter", depth + 1);
        return call.name().equals("true") || call.name().equals("false") ? Boolean.valueOf(call.name()) : call;
    }

    /** A backslash that escapes nothing stays, so {@code "\d"} means what its author meant. */
    private String string() {
        int open = at;
        char quote = text.charAt(at++);
        StringBuilder value = new StringBuilder();
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c == quote) {
                return value.toString();
            }
            int escape = c == '\\' && at < text.length() ? "\\\"'tnr".indexOf(text.charAt(at)) : -1;
            value.append(escape < 0 ? c : "\\\"'\t\n\r".charAt(escape));
            at += escape < 0 ? 0 : 1;
        }
        at = open;
        throw new IllegalArgumentException("This string is never closed");
    }

    private boolean sees(char expected) {
        at = RuleLine.afterBlanks(text, at);
        return at < text.length() && text.charAt(at) == expected;
    }

    private boolean take(String expected) {
        boolean found = sees(expected.charAt(0)) && text.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }
}

package dev.millrace.connectors.shippers;

import dev.millrace.connectors.http.Refusal;
import dev.millrace.grok.value.Tree;
import java.util.HexFormat;

/** Reads a stream's labels from Prometheus' notation, <code>{app="shop", level="info"}</code>, with Go's escapes. */
final class LokiLabelText {
    private static final String ESCAPED = "abfnrtv";
    private static final String UNESCAPED = "\7\b\f\n\r\t\13";

    private final String text;
    private int at;

    private LokiLabelText(String text) {
        this.text = text;
    }

    static Tree parse(String text) throws Refusal {
        return text.isBlank() ? new Tree() : new LokiLabelText(text).labels();
    }

    private Tree labels() throws Refusal {
        Tree labels = new Tree();
        require('{');
        while (!take('}')) {
            String name = take('"') ? restOfQuoted() : bareName();
            require('=');
            require('"');
            labels.put(name, restOfQuoted());
            take(',');
            LokiStreams.requireFew(labels, at);
        }
        return labels;
    }

    private String bareName() {
        int from = at;
        while (at < text.length() && "=,{}\" ".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return text.substring(from, at);
    }

    private String restOfQuoted() throws Refusal {
        StringBuilder value = new StringBuilder();
        for (char next = next(); next != '"'; next = next()) {
            if (next != '\\') {
                value.append(next);
                continue;
            }
            char code = next();
            switch (code) {
                case 'x' -> value.appendCodePoint(hexadecimal(2));
                case 'u' -> value.appendCodePoint(hexadecimal(4));
                case 'U' -> value.appendCodePoint(hexadecimal(8));
                default -> value.append(ESCAPED.indexOf(code) < 0 ? code : UNESCAPED.charAt(ESCAPED.indexOf(code)));
            }
        }
        return value.toString();
    }

    private int hexadecimal(int digits) throws Refusal {
        int codePoint = 0;
        for (int i = 0; i < digits; i++) {
            char digit = next();
            if (!HexFormat.isHexDigit(digit)) {
                throw malformed();
            }
            codePoint = codePoint << 4 | HexFormat.fromHexDigit(digit);
        }
        return Character.isValidCodePoint(codePoint) ? codePoint : '\uFFFD';
    }

    private char next() throws Refusal {
        if (at == text.length()) {
            throw malformed();
        }
        return text.charAt(at++);
    }

    private void require(char wanted) throws Refusal {
        if (!take(wanted)) {
            throw malformed();
        }
    }

    private boolean take(char wanted) {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        boolean found = at < text.length() && text.charAt(at) == wanted;
        if (found) {
            at++;
        }
        return found;
    }

    private Refusal malformed() {
        return Replies.badRequest("A stream's labels are not of the form {name=\"value\"}, at character " + (at + 1));
    }
}

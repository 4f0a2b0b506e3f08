package dev.millrace.rules.envelope;

import dev.millrace.grok.GrokInput;
import dev.millrace.rules.event.Event;
import org.jspecify.annotations.Nullable;

/** Reads the prefixes of {@code docker logs -t}, Compose and svlogd. */
final class LinePrefixes {
    private static final int LONGEST_NAME = 80;
    private static final int DOCKER_DATE_LENGTH = "2027-01-02T10:00:00.123456789Z".length();

    /** Compiled when a line first looks as if it had a prefix. */
    private static final class Compiled {
        static final HeaderRules RULES = new HeaderRules(Envelope.Kind.PREFIX, "prefixes.grok");
    }

    private LinePrefixes() {}

    static @Nullable Envelope read(String text, Event event, GrokInput input) {
        return mayHaveDate(text) || mayHaveName(text)
                ? Compiled.RULES.read(text, Compiled.RULES.size(), event, input)
                : null;
    }

    private static boolean mayHaveDate(String text) {
        int end = IsoDates.endOfZoned(text);
        if (end < 0) {
            return text.length() > 10 && text.charAt(10) == '_' && IsoDates.hasShape(text, 0, "0000-00-00");
        }
        if (end < text.length() && text.charAt(end) != ' ') {
            return false;
        }
        // Most programs go on with padding or a level in capitals, which needs no closer look.
        boolean goesOnAsUsual = text.startsWith("  ", end) || text.startsWith(" INF", end);
        return end == DOCKER_DATE_LENGTH || !goesOnAsUsual;
    }

    private static boolean mayHaveName(String text) {
        if (text.isEmpty() || text.charAt(0) < 'a' || text.charAt(0) > 'z') {
            return false;
        }
        int last = Math.min(text.length() - 1, LONGEST_NAME);
        int at = 1;
        while (at < last && text.charAt(at) != ' ') {
            at++;
        }
        while (at < last && text.charAt(at) == ' ') {
            at++;
        }
        return at <= last && text.charAt(at) == '|';
    }
}

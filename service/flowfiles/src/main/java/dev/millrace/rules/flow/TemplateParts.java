package dev.millrace.rules.flow;

import dev.millrace.flowfiles.expression.Expression;
import dev.millrace.rules.event.Event;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The pieces of a format string. */
final class TemplateParts {
    private static final Pattern KEY = Pattern.compile("[\\p{L}\\p{N} ._~@/\\[\\]()$:#-]+");
    private static final Pattern CALL = Pattern.compile("\\s*\\w+\\((/.*)?\\)\\s*");
    private static final Pattern VARIABLE = Pattern.compile("[A-Z_][A-Z0-9_]*");

    interface Part {
        String written();

        /** Null if the event lacks what this needs. */
        @Nullable
        String fill(Event event, long epochMillis);
    }

    private TemplateParts() {}

    static List<Part> parse(String text, Map<String, String> environment, boolean dated) {
        List<Part> parts = new ArrayList<>();
        int done = 0;
        for (int at = 0; at < text.length(); at = Math.max(at + 1, done)) {
            boolean isDate = dated && text.startsWith("%{", at);
            if (isDate || text.startsWith("${", at)) {
                if (at > done) {
                    parts.add(new Literal(text.substring(done, at)));
                }
                done = text.indexOf('}', at) + 1;
                if (done == 0) {
                    throw new IllegalArgumentException("column " + (at + 1) + ": this brace is never closed");
                }
                String inner = text.substring(at + 2, done - 1);
                try {
                    parts.add(isDate ? new Dated(inner) : reference(inner, environment));
                } catch (IllegalArgumentException e) {
                    throw new IllegalArgumentException("in " + text.substring(at, done) + ": " + e.getMessage(), e);
                }
            }
        }
        if (done < text.length()) {
            parts.add(new Literal(text.substring(done)));
        }
        return parts;
    }

    private static Part reference(String inner, Map<String, String> environment) {
        if (!KEY.matcher(inner).matches() || CALL.matcher(inner).matches()) {
            return new Reference(inner, null, Expression.compile(inner), null);
        }
        String variable = VARIABLE.matcher(inner).matches() ? environment.get(inner) : null;
        Pointer key = Pointer.parse(inner);
        try {
            return new Reference(inner, key, Expression.compile(inner), variable);
        } catch (IllegalArgumentException onlyAKey) {
            return new Reference(inner, key, null, variable);
        }
    }

    record Literal(String written) implements Part {
        @Override
        public String fill(Event event, long epochMillis) {
            return written;
        }
    }

    private record Reference(
            String written,
            @Nullable Pointer key,
            @Nullable Expression expression,
            @Nullable String variable) implements Part {
        @Override
        public @Nullable String fill(Event event, long epochMillis) {
            Object value = key == null ? null : key.get(event.attributes());
            if (value == null && expression != null) {
                value = expression.attempt(event);
                if (value == null) {
                    return "";
                }
            }
            return value == null || value instanceof Expression.Failure ? variable : Template.textOf(value);
        }
    }

    static final class Dated implements Part {
        private record Filled(long tick, String text) {}

        private final String pattern;
        private final DateTimeFormatter format;
        private final long millisPerTick;

        /** A race only makes a thread format its time again. */
        private @Nullable Filled latest;

        Dated(String pattern) {
            this.pattern = pattern;
            this.format = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(ZoneOffset.UTC);
            this.millisPerTick = pattern.matches(".*[SAnN].*") ? 1 : 1000;
        }

        @Override
        public String written() {
            return pattern;
        }

        @Override
        public String fill(Event event, long epochMillis) {
            long tick = Math.floorDiv(epochMillis, millisPerTick);
            Filled filled = latest;
            if (filled == null || filled.tick != tick) {
                filled = new Filled(tick, format.format(Instant.ofEpochMilli(epochMillis)));
                latest = filled;
            }
            return filled.text;
        }
    }
}

package dev.millrace.rules.flow.logstash;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates references to fields, and remembers which the file has named. */
final class Fields {
    static final String METADATA = "@metadata";

    private static final Pattern REFERENCE = Pattern.compile("%\\{([^{}]++)}");
    private static final Pattern BARE_POINTER = Pattern.compile("[\\w.@~/]+");

    private final Set<String> named = new HashSet<>(Set.of("/message", "/@timestamp"));
    private boolean usesMetadata;
    private boolean needsTimestamp;

    /** {@code [a][b]} gives {@code /a/b}, and a plain name stays plain. */
    String key(String reference) {
        if (reference.contains("%{")) {
            throw new IllegalArgumentException("a field whose name comes from the event is not supported here");
        }
        String key = translated(reference);
        named.add(pointer(key));
        usesMetadata |= key.startsWith("/" + METADATA);
        return key;
    }

    /** A field whose value is read. Logstash gives every event a time, which a flow does only when asked. */
    String source(String reference) {
        String key = key(reference);
        needsTimestamp |= pointer(key).equals("/@timestamp");
        return key;
    }

    /** Whether the file has spoken of the field before, so that writing to it is meant to meet its value. */
    boolean isKnown(String reference) {
        return named.contains(pointer(translated(reference)));
    }

    void requireTimestamp() {
        needsTimestamp = true;
    }

    boolean needsTimestamp() {
        return needsTimestamp;
    }

    boolean usesMetadata() {
        return usesMetadata;
    }

    /** A text with <code>%{field}</code> and <code>%{+date pattern}</code>, as a format string. */
    String format(String text) {
        return REFERENCE.matcher(text).replaceAll(found -> Matcher.quoteReplacement(part(found, false)));
    }

    /** Like {@link #format}, but a date is left for the sink to fill. */
    String indexName(String text) {
        return REFERENCE.matcher(text).replaceAll(found -> Matcher.quoteReplacement(part(found, true)));
    }

    static String pointer(String key) {
        return key.startsWith("/") ? key : "/" + key;
    }

    /** A key, as an expression writes it. */
    static String operand(String key) {
        return BARE_POINTER.matcher(key).matches() ? pointer(key) : "\"" + pointer(key) + "\"";
    }

    private String part(MatchResult found, boolean sinkFillsDates) {
        String inner = found.group(1);
        if (!inner.startsWith("+")) {
            return "${" + pointer(source(inner)) + "}";
        }
        if (inner.startsWith("+%")) {
            throw new IllegalArgumentException(found.group() + " is not supported");
        }
        String pattern = Dialects.writtenDate(inner.substring(1));
        return sinkFillsDates
                ? "%{" + pattern + "}"
                : "${formatDateTime(" + pointer(source("@timestamp")) + ", \"" + pattern + "\")}";
    }

    static String translated(String reference) {
        String escaped = reference.replace("~", "~0").replace("/", "~1");
        boolean bracketed = escaped.startsWith("[") && escaped.endsWith("]");
        return bracketed ? "/" + escaped.substring(1, escaped.length() - 1).replace("][", "/") : escaped;
    }
}

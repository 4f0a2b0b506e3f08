package dev.millrace.rules.event;

import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.Members;
import dev.millrace.grok.value.Tree;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads logs that have been processed before: what {@link EventWriter} writes, search results, and lines of archives. */
public final class ProcessedLogs {
    private static final Set<String> TEXTS =
            Set.of("status", "source", "service", "host", "trace_id", "span_id", "message");
    private static final List<String> DATES = List.of("date", "timestamp");
    private static final String ATTRIBUTES = "attributes";

    /** What destinations, archives and searches put beside a log. It is no part of the log. */
    private static final Set<String> TEXTS_BESIDE =
            Set.of("id", "_id", "@timestamp", "index", "received_at", "masked_by");

    /** Flags are neither masked nor truncated, so only these words are taken from a sender, without what follows them. */
    private static final Set<String> KEPT_FLAGS =
            Set.of("truncated", "date_zone_unknown", "growth_stopped", "processor_failed", "grok_budget_exhausted");

    /** The limits set such flags anew. An old one would keep a tag unsearchable that is now within them. */
    private static final String OVER_LIMIT = "over_limit";

    /** Many applications write a date, a status and a message. One of these must be there too. */
    private static final List<String> EVIDENCE = List.of("id", "_id", "source", "tags", "flags", ATTRIBUTES);

    private static final Pattern WRITTEN_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z");

    private ProcessedLogs() {}

    /** The event of a log that has exactly the form of a processed one, and otherwise null. */
    public static @Nullable Event recognise(RawLog log) {
        Tree json = JsonReader.readObject(log.bytes(), log.offset(), log.length());
        Tree fields = json == null ? null : unwrapped(json);
        Event event = fields == null || !hasTheForm(fields) ? null : read(fields, log.receivedAt());
        if (event != null) {
            RawLog.Shipper shipper = log.shipper();
            event.setReceivedLength(log.length());
            event.setSource(event.source() == null ? shipper.source() : event.source());
            event.setService(event.service() == null ? shipper.service() : event.service());
            event.setHost(event.host() == null ? shipper.host() : event.host());
            event.setTags(Stream.concat(event.tags().stream(), shipper.tags().stream())
                    .distinct()
                    .toList());
        }
        return event;
    }

    /** Null if the log has no date. A member that is unknown, or of an unexpected type, is kept as an attribute. */
    public static @Nullable Event read(Tree fields, long receivedAt) {
        String dateKey = dateKey(fields);
        Long date = dateKey == null ? null : millisOf(fields.get(dateKey));
        if (date == null) {
            return null;
        }
        Event event = new Event(receivedAt, fields.get(ATTRIBUTES) instanceof Tree own ? own : new Tree());
        event.setTimestamp(date);
        event.setStatus(fields.get("status") instanceof String status ? Status.of(status) : Status.INFO);
        event.setSource(text(fields, "source"));
        event.setService(text(fields, "service"));
        event.setHost(text(fields, "host"));
        event.setTraceId(text(fields, "trace_id"));
        event.setSpanId(text(fields, "span_id"));
        event.setMessage(text(fields, "message"));
        texts(fields, "flags").stream()
                .map(ProcessedLogs::kindOf)
                .filter(KEPT_FLAGS::contains)
                .forEach(event::flag);

        // Datadog lists the source among the tags.
        String ofSource = "source:" + event.source();
        event.setTags(texts(fields, "tags").stream()
                .filter(tag -> !tag.equals(ofSource))
                .toList());

        for (int i = 0; i < fields.size(); i++) {
            if (!fields.keyAt(i).equals(dateKey) && !isExpected(fields.keyAt(i), fields.valueAt(i))) {
                Members.keep(event.attributes(), fields.keyAt(i), fields.valueAt(i));
            }
        }
        return event;
    }

    /** A search result holds the log as its {@code attributes}. */
    private static Tree unwrapped(Tree json) {
        return json.size() == 3
                        && "log".equals(json.get("type"))
                        && json.get("id") instanceof String id
                        && json.get(ATTRIBUTES) instanceof Tree fields
                ? fields.put("id", id)
                : json;
    }

    private static boolean hasTheForm(Tree fields) {
        String dateKey = dateKey(fields);
        for (int i = 0; i < fields.size(); i++) {
            if (!fields.keyAt(i).equals(dateKey) && !isExpected(fields.keyAt(i), fields.valueAt(i))) {
                return false;
            }
        }
        return dateKey != null
                && fields.get(dateKey) instanceof String date
                && WRITTEN_DATE.matcher(date).matches()
                && fields.get("status") instanceof String status
                && (fields.get("_id") != null || Status.of(status).label().equals(status))
                && EVIDENCE.stream().anyMatch(key -> fields.get(key) != null);
    }

    private static boolean isExpected(String key, Object value) {
        return switch (key) {
            case "tags" -> isTexts(value);
            case "flags" -> value instanceof List<?> flags && flags.stream().allMatch(ProcessedLogs::isOwnFlag);
            case ATTRIBUTES -> value instanceof Tree;
            case "rules_version" -> value instanceof Long;
            default -> value instanceof String && (TEXTS.contains(key) || TEXTS_BESIDE.contains(key));
        };
    }

    private static boolean isOwnFlag(@Nullable Object value) {
        return value instanceof String flag
                && (KEPT_FLAGS.contains(kindOf(flag)) || kindOf(flag).equals(OVER_LIMIT));
    }

    private static String kindOf(String flag) {
        int colon = flag.indexOf(':');
        return colon < 0 ? flag : flag.substring(0, colon);
    }

    private static @Nullable String dateKey(Tree fields) {
        return DATES.stream().filter(key -> fields.get(key) != null).findFirst().orElse(null);
    }

    private static @Nullable Long millisOf(@Nullable Object date) {
        try {
            return date instanceof Long millis
                    ? millis
                    : Long.valueOf(Instant.parse(String.valueOf(date)).toEpochMilli());
        } catch (DateTimeException | ArithmeticException e) {
            return null;
        }
    }

    private static @Nullable String text(Tree fields, String key) {
        return fields.get(key) instanceof String text ? text : null;
    }

    private static List<String> texts(Tree fields, String key) {
        return fields.get(key) instanceof List<?> list && isTexts(list)
                ? list.stream().map(String.class::cast).toList()
                : List.of();
    }

    private static boolean isTexts(Object value) {
        return value instanceof List<?> list && list.stream().allMatch(String.class::isInstance);
    }
}

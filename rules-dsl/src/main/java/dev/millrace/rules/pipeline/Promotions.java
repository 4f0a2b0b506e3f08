package dev.millrace.rules.pipeline;

import dev.millrace.grok.value.Path;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.ReservedField;
import dev.millrace.rules.trace.Tracer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Promotes the attributes of one layer of a log to its tags and reserved fields, but for the date and the message. */
final class Promotions {
    private static final String SOURCE_TAG = "source:";

    private final Promotion[] promotions;
    private final Path[] tags;

    private record Promotion(ReservedField field, Path attribute) {}

    Promotions(Preprocessing lists) {
        promotions = Stream.of(
                        promotions(ReservedField.SOURCE, lists.source()),
                        promotions(ReservedField.STATUS, lists.status()),
                        promotions(ReservedField.HOST, lists.host()),
                        promotions(ReservedField.SERVICE, lists.service()),
                        promotions(ReservedField.TRACE_ID, lists.traceId()),
                        promotions(ReservedField.SPAN_ID, lists.spanId()))
                .flatMap(Function.identity())
                .toArray(Promotion[]::new);
        tags = lists.tags().stream().map(Path::dotted).toArray(Path[]::new);
    }

    private static Stream<Promotion> promotions(ReservedField field, List<String> attributes) {
        return attributes.stream().map(attribute -> new Promotion(field, Path.dotted(attribute)));
    }

    void apply(Tree layer, Event event, @Nullable Tracer tracer) {
        takeTags(layer, event);
        promote(layer, null, event, tracer);
    }

    /** For a syslog header, whose tag is only a program's name and so gives way to a service that the shipper named. */
    void applyKeepingService(Tree header, Event event, @Nullable Tracer tracer) {
        promote(header, event.service() == null ? null : ReservedField.SERVICE, event, tracer);
    }

    /** Shippers send an empty text for a field that they have no value for. */
    static boolean isBlank(@Nullable Object value) {
        return value instanceof String text && text.isBlank();
    }

    /** Each field takes the first of its attributes that is of use to it. */
    private void promote(Tree layer, @Nullable ReservedField kept, Event event, @Nullable Tracer tracer) {
        ReservedField settled = null;
        for (Promotion promotion : promotions) {
            ReservedField field = promotion.field();
            Object value = promotion.attribute().get(layer);
            if (value == null || field == settled || field == kept) {
                continue;
            }
            if (isBlank(value)) {
                if (field.removesAttribute()) {
                    promotion.attribute().remove(layer);
                }
            } else if (field.set(event, value)) {
                settled = field;
                promoted(field, promotion.attribute(), value, layer, tracer);
            }
        }
    }

    static void promoted(ReservedField field, Path attribute, Object value, Tree layer, @Nullable Tracer tracer) {
        if (field.removesAttribute()) {
            attribute.remove(layer);
        }
        if (tracer != null) {
            tracer.promoted(field, attribute.toString(), value);
        }
    }

    private void takeTags(Tree layer, Event event) {
        for (Path attribute : tags) {
            Object value = attribute.get(layer);
            if (isBlank(value)) {
                attribute.remove(layer);
            } else if (value instanceof String
                    || (value instanceof List<?> list && list.stream().allMatch(String.class::isInstance))) {
                Set<String> all = new LinkedHashSet<>(event.tags());
                for (Object text : value instanceof List<?> list ? list : List.of(value)) {
                    addTags((String) text, all);
                }
                setTags(event, List.copyOf(all));
                attribute.remove(layer);
                return;
            }
        }
    }

    private static void addTags(String commaSeparated, Set<String> all) {
        for (String tag : commaSeparated.split(",", -1)) {
            if (!tag.isBlank()) {
                all.add(tag.strip());
            }
        }
    }

    /** A {@code source:} tag names the source of a log that has none. */
    static void setTags(Event event, List<String> all) {
        event.setTags(all);
        for (int i = 0; i < all.size(); i++) {
            String tag = all.get(i);
            if (tag.startsWith(SOURCE_TAG) && tag.length() > SOURCE_TAG.length()) {
                if (event.source() == null) {
                    event.setSource(tag.substring(SOURCE_TAG.length()));
                }
                String ofSource = SOURCE_TAG + event.source();
                event.setTags(
                        all.stream().filter(other -> !other.equals(ofSource)).toList());
                return;
            }
        }
    }
}

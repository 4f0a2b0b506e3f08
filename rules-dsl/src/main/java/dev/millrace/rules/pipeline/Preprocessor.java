package dev.millrace.rules.pipeline;

import static dev.millrace.rules.pipeline.Promotions.isBlank;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.Members;
import dev.millrace.grok.value.Path;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.envelope.CriHeader;
import dev.millrace.rules.envelope.Envelope;
import dev.millrace.rules.envelope.JournalEntries;
import dev.millrace.rules.envelope.TextEnvelopes;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.event.ReservedField;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.shipper.ShipperFields;
import dev.millrace.rules.trace.Tracer;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the bytes of a log into an event. A log is read as layers, each a JSON object or a header with the next layer as
 * its message. Each layer's attributes are promoted to the reserved fields, so an inner one beats those around it.
 */
final class Preprocessor {
    /** An Agent's envelope, a container runtime's inside it, and the application's JSON inside that. */
    private static final int MAX_ENVELOPES = 3;

    /** Compose's name, Docker's date and a syslog header can stand before one line. */
    private static final int MAX_HEADERS = 3;

    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** Holds the attributes of an envelope whose names the JSON in its message has taken. */
    private static final String ENVELOPE = "envelope";

    private static final Path PARAMETERS = Path.dotted("syslog.parameters");

    private final Promotions promotions;
    private final Promotions rsyslogPromotions;
    private final Promotions parameterPromotions;
    private final DateChooser dates;
    private final DateChooser rsyslogDates;
    private final DateChooser containerDates;
    private final ShipperFields shipperFields;
    private final boolean readsCri;
    private final boolean readsHeaders;
    private final Set<String> reservedNames;
    private final Path[] messages;
    private final Function<@Nullable String, ZoneId> zones;

    Preprocessor(Preprocessing lists, TimeZones timeZones, Limits limits) {
        promotions = new Promotions(lists.withEcsNames());
        rsyslogPromotions = new Promotions(lists.withRsyslogNames());
        parameterPromotions = new Promotions(lists.onlySourceAndTags());
        dates = new DateChooser(lists.date(), limits);
        rsyslogDates = new DateChooser(lists.withRsyslogNames().date(), limits);
        containerDates = new DateChooser(Preprocessing.followedBy(lists.date(), "container.timestamp", "time"), limits);
        shipperFields = new ShipperFields(lists.namingFields(), !lists.tags().isEmpty());
        readsCri = !lists.date().isEmpty() && !lists.message().isEmpty();
        readsHeaders = lists.namesSyslog() && !lists.message().isEmpty();
        reservedNames = Stream.of(lists.date(), lists.status(), lists.host(), lists.service())
                .flatMap(List::stream)
                .collect(Collectors.toUnmodifiableSet());
        messages = lists.message().stream().map(Path::dotted).toArray(Path[]::new);
        zones = timeZones.compile();
    }

    Event toEvent(RawLog log, Context context) {
        Tree json = JsonReader.readObject(log.bytes(), log.offset(), log.length());
        Event event = new Event(log.receivedAt(), json == null ? new Tree() : json);
        event.setSentAt(log.sentAt());
        event.setReceivedLength(log.length());
        event.setSource(log.shipper().source());
        event.setService(log.shipper().service());
        event.setHost(log.shipper().host());
        Promotions.setTags(event, log.shipper().tags());
        Layers layers = new Layers(event, context);
        if (json == null) {
            String text = new String(log.bytes(), log.offset(), log.length(), UTF_8);
            event.setMessage(text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
            event.setDefaultZone(zones.apply(event.source()));
            layers.readMessage(event.attributes(), 0);
        } else {
            layers.readObject(json, 0);
        }
        if (!event.attributes().isEmpty()) {
            shipperFields.finish(event, context.tracer());
        }
        if (layers.lineWithHeader != null) {
            event.rememberHeader(layers.lineWithHeader);
        }
        return event;
    }

    /** Gives a log the zone of the source that a remapper has given it, if that source has one of its own. */
    void followSource(Event event) {
        ZoneId zone = zones.apply(event.source());
        if (!zone.equals(zones.apply(null))) {
            event.setDefaultZone(zone);
        }
    }

    /** One log's way from its outermost layer to its innermost. */
    private final class Layers {
        private final Event event;
        private final Context context;
        private final @Nullable Tracer tracer;
        private boolean isJson;
        private boolean dated;
        private boolean hadSyslogHeader;
        private @Nullable String lineWithHeader;

        Layers(Event event, Context context) {
            this.event = event;
            this.context = context;
            this.tracer = context.tracer();
        }

        void readObject(Tree layer, int depth) {
            isJson = true;
            boolean fromContainer = CriHeader.isStream(layer.get("stream"));
            boolean fromRsyslog = ShipperFields.isFromRsyslog(layer);
            if (fromContainer && messages.length > 0) {
                dropLineEnd(layer);
            }
            // rsyslog counts the space after a tag as part of the message.
            if (fromRsyslog && layer.get("message") instanceof String text && text.startsWith(" ")) {
                layer.put("message", text.substring(1));
            }
            Tree inner = takeMessage(layer, depth < MAX_ENVELOPES, event, tracer);
            (fromRsyslog ? rsyslogPromotions : promotions).apply(layer, event, tracer);
            shipperFields.read(layer, event, tracer);
            promoteDate(fromContainer ? containerDates : fromRsyslog ? rsyslogDates : dates, layer);
            if (inner == null) {
                readMessage(layer, depth);
            } else {
                readObject(inner, depth + 1);
                merge(layer, inner);
            }
        }

        /** Takes the headers off the event's message, and unpacks what is left if that is JSON. */
        void readMessage(Tree layer, int depth) {
            Envelope envelope = readsHeaders ? JournalEntries.take(layer, event.message()) : null;
            String text = null;
            for (int headers = 0; headers < MAX_HEADERS; headers++) {
                envelope = envelope == null ? nextEnvelope(layer) : envelope;
                if (envelope == null) {
                    break;
                }
                promoteHeader(envelope);
                merge(layer, envelope.attributes());
                text = envelope.text();
                event.setMessage(text);
                envelope = null;
            }
            Tree inner = text != null && depth < MAX_ENVELOPES ? JsonReader.readObject(text) : null;
            if (inner != null) {
                event.setMessage(null);
                readObject(inner, depth + 1);
                merge(layer, inner);
            }
        }

        private @Nullable Envelope nextEnvelope(Tree layer) {
            String text = event.message();
            if (text == null) {
                return null;
            }
            Envelope envelope = readsCri ? TextEnvelopes.cri(text) : null;
            // What looks like a second header is the program's own, or is quoted by it.
            if (envelope == null && readsHeaders && !hadSyslogHeader) {
                envelope = TextEnvelopes.header(text, isJson ? layer : null, event, context.grokInput());
                if (envelope != null && lineWithHeader == null) {
                    lineWithHeader = text;
                }
            }
            return envelope;
        }

        private void promoteHeader(Envelope envelope) {
            Tree attributes = envelope.attributes();
            if (envelope.kind() == Envelope.Kind.CRI || envelope.kind() == Envelope.Kind.PREFIX) {
                promoteDate(containerDates, attributes);
                return;
            }
            hadSyslogHeader = true;
            // Datadog's templates for rsyslog and syslog-ng name the source and the tags in structured data.
            if (PARAMETERS.get(attributes) instanceof Tree parameters) {
                parameterPromotions.apply(parameters, event, tracer);
                if (parameters.isEmpty()) {
                    PARAMETERS.remove(attributes);
                }
            }
            promotions.applyKeepingService(attributes, event, tracer);
            boolean hadExactDate = dated && !event.isZoneAssumed();
            long shippersDate = event.timestamp();
            promoteDate(dates, attributes);
            if (hadExactDate && event.isZoneAssumed() && differByAZone(shippersDate, event.timestamp())) {
                event.setTimestamp(shippersDate);
            }
        }

        private void promoteDate(DateChooser chooser, Tree layer) {
            // The source is known by now, and decides the zone of the date.
            event.setDefaultZone(zones.apply(event.source()));
            dated = chooser.promote(layer, dated, event, tracer);
        }
    }

    /** Whether two dates are the same moment but for a whole number of half hours, as zones differ. */
    private static boolean differByAZone(long one, long other) {
        long minutes = Math.round(Math.abs(one - other) / 60_000.0);
        return minutes >= 30 && minutes <= 14 * 60 && minutes % 30 == 0;
    }

    /** Docker keeps the end of each line in its {@code log}. */
    private static void dropLineEnd(Tree layer) {
        if (layer.get("log") instanceof String line && line.endsWith("\n")) {
            layer.put("log", line.substring(0, line.length() - (line.endsWith("\r\n") ? 2 : 1)));
        }
    }

    /** The envelope's own date, status, host and service are meant to be overridden. Its other values are all kept. */
    private void merge(Tree envelope, Tree inner) {
        Tree displaced = Members.overlay(envelope, inner);
        for (int i = 0; displaced != null && i < displaced.size(); i++) {
            String name = displaced.keyAt(i);
            Object value = displaced.valueAt(i);
            if (name.indexOf('.') >= 0) {
                Members.keep(envelope, name, value);
            } else if (!reservedNames.contains(name)) {
                Members.keep(envelope, ENVELOPE, new Tree().put(name, value));
            } else if (isBlank(envelope.get(name))) {
                envelope.put(name, value);
            }
        }
    }

    /** Sets the message, or returns the object that stands in its place. */
    private @Nullable Tree takeMessage(Tree layer, boolean mayUnwrap, Event event, @Nullable Tracer tracer) {
        for (Path attribute : messages) {
            Object value = attribute.get(layer);
            if (value == null) {
                continue;
            }
            Tree inner = mayUnwrap ? objectIn(attribute, value) : null;
            if (inner != null) {
                attribute.remove(layer);
                return inner;
            }
            if (ReservedField.MESSAGE.set(event, value)) {
                Promotions.promoted(ReservedField.MESSAGE, attribute, value, layer, tracer);
                if (!value.equals("")) {
                    return null;
                }
            }
        }
        return null;
    }

    private static @Nullable Tree objectIn(Path attribute, Object value) {
        if (value instanceof String text) {
            return JsonReader.readObject(text);
        }
        // An object under another of the names, such as log.level, is a namespace and no envelope.
        return value instanceof Tree object && attribute.keys().equals(List.of("message")) ? object : null;
    }
}

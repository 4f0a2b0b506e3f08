package dev.millrace.rules.event;

import dev.millrace.dates.DateContext;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What moves through the engine: reserved fields, tags and a tree of attributes. One thread has it at a time. */
public final class Event implements DateContext {
    public static final String LOG = "LOG";
    public static final String TRACE = "TRACE";
    public static final String METRIC = "METRIC";
    public static final String SERVICE_MAP = "SERVICE_MAP";
    public static final String GENERIC = "event";

    /** A line under {@code message}, which a file or the terminal gets bare. */
    public static final String TEXT = "string";

    private static final long GROWTH_FOR_ANY_LOG = 1 << 20;
    private static final long GROWTH_PER_RECEIVED_BYTE = 8;

    private final long receivedAt;
    private Tree attributes;
    private long sentAt;
    private long timestamp;
    private Status status = Status.INFO;
    private @Nullable String message;
    private @Nullable String source;
    private @Nullable String service;
    private @Nullable String host;
    private @Nullable String traceId;
    private @Nullable String spanId;
    private List<String> tags = List.of();
    private List<String> flags = List.of();
    private ZoneId defaultZone = ZoneOffset.UTC;
    private List<Long> datesWithoutZone = List.of();
    private int remappedFields;
    private int receivedLength;
    private boolean measuresItself;
    private long growth;
    private String type = LOG;
    private @Nullable Tree metadata;
    private boolean liftsAttributes;
    private boolean dropped;
    private @Nullable ProcessorInputs inputs;
    private @Nullable String lineWithHeader;
    private @Nullable String messageWithoutHeader;

    public Event(long receivedAt, Tree attributes) {
        this.receivedAt = receivedAt;
        this.sentAt = receivedAt;
        this.timestamp = receivedAt;
        this.attributes = attributes;
    }

    @Override
    public long receivedAt() {
        return receivedAt;
    }

    /** As {@link RawLog#sentAt()}. */
    @Override
    public long sentAt() {
        return sentAt;
    }

    /** It is also the log's date until the log turns out to have one of its own. */
    public void setSentAt(long sentAt) {
        this.sentAt = sentAt;
        this.timestamp = sentAt;
    }

    public Tree attributes() {
        return attributes;
    }

    public void setAttributes(Tree attributes) {
        this.attributes = attributes;
    }

    /** The log's official date, in epoch milliseconds. */
    public long timestamp() {
        return timestamp;
    }

    public void setTimestamp(long timestamp) {
        this.timestamp = timestamp;
    }

    public Status status() {
        return status;
    }

    public void setStatus(Status status) {
        this.status = status;
    }

    public @Nullable String message() {
        return message;
    }

    public void setMessage(@Nullable String message) {
        this.message = message;
    }

    /** Notes the line that preprocessing took the present message from, for the rules that expect its header. */
    public void rememberHeader(String line) {
        lineWithHeader = line;
        messageWithoutHeader = message;
    }

    /** The line with its header, for as long as the message is that line or what preprocessing left of it. */
    public @Nullable String lineWithHeader() {
        return lineWithHeader != null
                        && (Objects.equals(message, messageWithoutHeader) || lineWithHeader.equals(message))
                ? lineWithHeader
                : null;
    }

    /** The message, but without its header if a parser has put that back. */
    public @Nullable String messageWithoutHeader() {
        return lineWithHeader() == null ? message : messageWithoutHeader;
    }

    /** The line is never masked, so it must not outlive the pipelines. */
    public void forgetHeader() {
        lineWithHeader = null;
        messageWithoutHeader = null;
    }

    public @Nullable String source() {
        return source;
    }

    public void setSource(@Nullable String source) {
        this.source = source;
    }

    public @Nullable String service() {
        return service;
    }

    public void setService(@Nullable String service) {
        this.service = service;
    }

    public @Nullable String host() {
        return host;
    }

    public void setHost(@Nullable String host) {
        this.host = host;
    }

    public @Nullable String traceId() {
        return traceId;
    }

    public void setTraceId(@Nullable String traceId) {
        this.traceId = traceId;
    }

    public @Nullable String spanId() {
        return spanId;
    }

    public void setSpanId(@Nullable String spanId) {
        this.spanId = spanId;
    }

    /** The tags, without the {@code source:} one. The list may be shared between logs, so it is replaced, not changed. */
    public List<String> tags() {
        return tags;
    }

    public void setTags(List<String> tags) {
        this.tags = tags;
    }

    /** What went wrong with this log, or which limits it is over. */
    public List<String> flags() {
        return flags;
    }

    public void flag(String flag) {
        flags = including(flags, flag);
    }

    @Override
    public ZoneId defaultZone() {
        return defaultZone;
    }

    public void setDefaultZone(ZoneId defaultZone) {
        this.defaultZone = defaultZone;
    }

    @Override
    public void zoneAssumed(long epochMillis) {
        datesWithoutZone = including(datesWithoutZone, epochMillis);
    }

    /** Whether the official date came from text that named no zone. */
    public boolean isZoneAssumed() {
        return datesWithoutZone.contains(timestamp);
    }

    /** Whether a remapper has set the field, after which later ones leave it alone. */
    public boolean isRemapped(ReservedField field) {
        return (remappedFields & 1 << field.ordinal()) != 0;
    }

    /** Lets remappers set every field again. */
    public void forgetRemappings() {
        remappedFields = 0;
    }

    public void markRemapped(ReservedField field) {
        remappedFields |= 1 << field.ordinal();
    }

    /** The bytes that the log arrived as. A larger log may {@linkplain #grow grow} more. */
    public void setReceivedLength(int receivedLength) {
        this.receivedLength = receivedLength;
    }

    /** If it has no received length, its size stands in for that once it has grown as far as any log may. */
    public void measureWhenNeeded() {
        measuresItself = receivedLength == 0;
    }

    /** Roughly how many bytes processors have written to this log. */
    public long growth() {
        return growth;
    }

    /** Adds to the growth, unless that would be more than one log is allowed. */
    public boolean grow(long bytes) {
        if (measuresItself && growth + bytes > GROWTH_FOR_ANY_LOG) {
            measuresItself = false;
            receivedLength = JsonWriter.toText(attributes).length();
        }
        boolean allowed = growth + bytes <= GROWTH_FOR_ANY_LOG + GROWTH_PER_RECEIVED_BYTE * receivedLength;
        if (allowed) {
            growth += bytes;
        }
        return allowed;
    }

    public String type() {
        return type;
    }

    public Event setType(String type) {
        this.type = type;
        return this;
    }

    /** What a flow knows about the event, which reaches no sink by itself. */
    public Tree metadata() {
        if (metadata == null) {
            metadata = new Tree();
        }
        return metadata;
    }

    public boolean hasMetadata() {
        return metadata != null && !metadata.isEmpty();
    }

    public void addTag(String tag) {
        tags = including(tags, tag);
    }

    /** Whether the members of the key {@code attributes} move to the top when a flow's sink writes the event. */
    public boolean liftsAttributes() {
        return liftsAttributes;
    }

    public void setLiftsAttributes(boolean liftsAttributes) {
        this.liftsAttributes = liftsAttributes;
    }

    /** Takes the event out of its flow: no later processor or sink sees it. */
    public void drop() {
        dropped = true;
    }

    public boolean isDropped() {
        return dropped;
    }

    /** Remembers the log as it is now, and from now on what processors read of it. A second call adds nothing. */
    public void keepInputs() {
        if (inputs == null) {
            inputs = new ProcessorInputs(lineWithHeader == null ? copy() : copyWithHeader());
        }
    }

    /** Taking a header off can cut a secret in two, as a parser can. So its parts count as made by a processor. */
    private Event copyWithHeader() {
        Event before = copy();
        before.message = lineWithHeader;
        before.host = null;
        before.service = null;
        before.attributes.remove("syslog");
        return before;
    }

    /** Notes that a processor has read or removed an attribute, if {@linkplain #keepInputs inputs are kept}. */
    public void noteInput(String path, @Nullable Object value) {
        if (inputs != null && value != null) {
            inputs.reads().add(new ProcessorInputs.Read(path, value));
        }
    }

    /** Notes that a processor took a value from its definition or a table, and did not cut it out of the log. */
    public void noteLookedUp(Object value) {
        if (inputs != null) {
            inputs.lookedUp().add(value);
        }
    }

    /** Hands over what was kept, and keeps no more. */
    public @Nullable ProcessorInputs takeInputs() {
        ProcessorInputs taken = inputs;
        inputs = null;
        return taken;
    }

    /** An event for another branch, which shares nothing changeable with this one. */
    public Event copy() {
        Event copy = new Event(receivedAt, attributes.copy());
        copy.sentAt = sentAt;
        copy.timestamp = timestamp;
        copy.status = status;
        copy.message = message;
        copy.lineWithHeader = lineWithHeader;
        copy.messageWithoutHeader = messageWithoutHeader;
        copy.source = source;
        copy.service = service;
        copy.host = host;
        copy.traceId = traceId;
        copy.spanId = spanId;
        copy.tags = tags;
        copy.flags = flags;
        copy.defaultZone = defaultZone;
        copy.datesWithoutZone = datesWithoutZone;
        copy.remappedFields = remappedFields;
        copy.receivedLength = receivedLength;
        copy.growth = growth;
        copy.type = type;
        copy.metadata = metadata == null ? null : metadata.copy();
        copy.liftsAttributes = liftsAttributes;
        copy.inputs = inputs == null ? null : inputs.copy();
        return copy;
    }

    private static <T> List<T> including(List<T> list, T element) {
        if (list.contains(element)) {
            return list;
        }
        List<T> longer = new ArrayList<>(list);
        longer.add(element);
        return longer;
    }
}

package dev.millrace.server.sql;

import dev.millrace.connectors.opensearch.logs.GroupScan;
import dev.millrace.connectors.opensearch.logs.StoredLog;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.rules.event.Event;
import dev.millrace.server.sql.duckdb.Feed;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The columns that logs, traces and metrics share. A scan that needs no column gets the first, which is cheap. */
enum StoredColumn {
    STATUS,
    TIMESTAMP,
    SERVICE,
    SOURCE,
    HOST,
    MESSAGE,
    TRACE_ID,
    SPAN_ID,
    TAGS,
    ATTRIBUTES,
    INDEX,
    ID;

    /** OpenObserve's name for {@link #TIMESTAMP}. */
    static final String TIMESTAMP_ALIAS = "_timestamp";

    static boolean isTimestamp(String name) {
        return name.equals(TIMESTAMP.label()) || name.equals(TIMESTAMP_ALIAS);
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    Feed.Type fedAs() {
        return this == TIMESTAMP ? Feed.Type.BIGINT : Feed.Type.VARCHAR;
    }

    /** Makes the column's SQL type of what is fed. */
    String expression() {
        String fed = "c" + ordinal();
        return switch (this) {
            case TIMESTAMP -> "make_timestamptz(" + fed + " * 1000)";
            case TAGS -> fed + "::JSON::VARCHAR[]";
            case ATTRIBUTES -> fed + "::JSON";
            default -> fed;
        };
    }

    /** Null for a column that only the stored document has. */
    GroupScan.@Nullable Key groupKey() {
        return switch (this) {
            case TIMESTAMP, STATUS, SERVICE, SOURCE, HOST, INDEX -> GroupScan.Key.valueOf(name());
            default -> null;
        };
    }

    @Nullable
    Object valueIn(StoredLog log) {
        Event event = log.event();
        return switch (this) {
            case STATUS -> event.status().label();
            case TIMESTAMP -> Long.valueOf(event.timestamp());
            case SERVICE -> event.service();
            case SOURCE -> event.source();
            case HOST -> event.host();
            case MESSAGE -> event.message();
            case TRACE_ID -> event.traceId();
            case SPAN_ID -> event.spanId();
            case TAGS -> JsonWriter.toText(event.tags());
            case ATTRIBUTES -> JsonWriter.toText(event.attributes());
            case INDEX -> log.index();
            case ID -> log.id();
        };
    }
}

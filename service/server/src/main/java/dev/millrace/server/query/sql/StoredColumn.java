package dev.millrace.server.query.sql;

import dev.millrace.connectors.duckdb.TableFeed;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.store.GroupScan;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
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

    private final String label = name().toLowerCase(Locale.ROOT);

    static boolean isTimestamp(String name) {
        return name.equals(TIMESTAMP.label()) || name.equals(TIMESTAMP_ALIAS);
    }

    String label() {
        return label;
    }

    TableFeed.Type fedAs() {
        return this == TIMESTAMP ? TableFeed.Type.BIGINT : TableFeed.Type.VARCHAR;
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
    Object valueIn(Tree document) {
        Object stored = document.get(label);
        return switch (this) {
            case TIMESTAMP ->
                Long.valueOf(
                        Instant.parse((String) Objects.requireNonNull(stored)).toEpochMilli());
            case TAGS -> stored == null ? "[]" : JsonWriter.toText(stored);
            case ATTRIBUTES -> stored == null ? "{}" : JsonWriter.toText(stored);
            default -> stored;
        };
    }
}

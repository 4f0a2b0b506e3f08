package dev.millrace.connectors.flex.files;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Splitter;
import dev.millrace.connectors.duckdb.EncodedRows;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.grok.value.Values;
import dev.millrace.logs.CopyIds;
import dev.millrace.logs.FacetField;
import dev.millrace.logs.FacetFields;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.query.AttributeWalk;
import dev.millrace.rules.query.Query;
import dev.millrace.runtime.Bytes;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Logs of one index and day, as the rows of a file that is yet to be written. It serves one thread at a time. */
public final class LogRows {
    /** DuckDB counts microseconds in 64 bits. */
    private static final long FARTHEST_TIME = Long.MAX_VALUE / 2_000;

    /** A double holds every whole number up to here, and queries spell it as one. */
    private static final long WHOLE_DOUBLES = 1_000_000_000_000_000L;

    /** Stands for an object among an attribute's values, of which a query can only ask whether it is there. */
    private static final Tree AN_OBJECT = new Tree().put("", 0L).freeze();

    private record Facet(FacetField field, String column, Attribute attribute) {}

    /** Adds the values at one path to {@link #found}. */
    private final class Attribute {
        private final AttributeWalk walk;
        private final String[] keys;

        Attribute(String path) {
            walk = collecting(path, found);
            // A tree finds an interned key without reading the others.
            keys = Splitter.on('.').splitToStream(path).map(String::intern).toArray(String[]::new);
        }

        /** @param plain as {@link #hasPlainPaths} says. Then one member at each level leads to the values */
        void collect(Tree attributes, boolean plain) {
            Object value = attributes;
            for (int at = 0; plain && value != null && at < keys.length; at++) {
                value = value instanceof Tree tree ? tree.get(keys[at]) : null;
            }
            if (value instanceof String || value instanceof Long) {
                found.add(value);
            } else if (value != null) {
                walk.anyIn(attributes);
            }
        }
    }

    private final FileContents.Group group;
    private final List<Facet> facets;
    private final List<Object> found = new ArrayList<>();
    private final List<Attribute> texts =
            Query.Scope.TEXT_ATTRIBUTES.stream().map(Attribute::new).toList();
    private final EncodedRows rows;
    private final JsonGenerator json;
    private final IdRanges ids = new IdRanges();
    private long logs;
    private long firstTime = Long.MAX_VALUE;
    private long lastTime = Long.MIN_VALUE;

    public LogRows(String organization, String index, LocalDate day, FacetFields facetFields, int expectedBytes)
            throws IOException {
        facets = facetFields.all().stream()
                .map(field -> new Facet(field, FileColumns.nameOf(field), new Attribute(field.path())))
                .sorted(Comparator.comparing(Facet::column))
                .toList();
        group = new FileContents.Group(
                organization, index, day, facets.stream().map(Facet::column).collect(Collectors.toSet()));
        rows = new EncodedRows(expectedBytes);
        json = JsonWriter.generator(rows);
    }

    /** The values of an attribute, as a query sees them. */
    public static List<Object> valuesAt(String path, Tree attributes) {
        List<Object> values = new ArrayList<>();
        collecting(path, values).anyIn(attributes);
        return values;
    }

    /** @param id as searches show it */
    public void add(String id, Event event, long rulesVersion, long version) throws IOException {
        long time = Math.max(-FARTHEST_TIME, Math.min(FARTHEST_TIME, event.timestamp()));
        String traceId = event.traceId();
        rows.startRow(1);
        rows.text(id);
        rows.number(time);
        rows.number(Math.max(-FARTHEST_TIME, Math.min(FARTHEST_TIME, event.receivedAt())));
        rows.text(event.status().label());
        rows.text(event.service());
        rows.text(event.source());
        rows.text(event.host());
        rows.text(traceId);
        rows.text(event.spanId());
        rows.text(event.message());
        addJson(event.tags().isEmpty() ? null : event.tags());
        addJson(event.flags().isEmpty() ? null : event.flags());
        addJson(event.attributes());
        rows.number(rulesVersion);
        rows.number(version);
        rows.number(traceId == null ? 0 : FileColumns.traceHash(traceId));
        boolean plain = hasPlainPaths(event.attributes(), false);
        rows.number(plain ? 1 : 0);
        addTexts(event.attributes(), plain);
        addFacets(event.attributes(), plain);
        ids.add(CopyIds.originalOf(id));
        logs++;
        firstTime = Math.min(firstTime, time);
        lastTime = Math.max(lastTime, time);
    }

    public FileContents.Group group() {
        return group;
    }

    public long logs() {
        return logs;
    }

    /** The memory that they take. */
    public int bytes() {
        return rows.array().length;
    }

    FileContents contents(long now) {
        return new FileContents(group, logs, firstTime, lastTime, now);
    }

    IdRanges ids() {
        return ids;
    }

    EncodedRows encoded() {
        return rows;
    }

    List<FileColumns.Column> columns() {
        return FileColumns.with(facets.stream().map(Facet::field).toList());
    }

    private void addTexts(Tree attributes, boolean plain) throws IOException {
        found.clear();
        for (int i = 0; i < texts.size(); i++) {
            texts.get(i).collect(attributes, plain);
        }
        addJson(found.isEmpty() ? null : found);
    }

    private void addFacets(Tree attributes, boolean plain) throws IOException {
        Tree irregular = null;
        for (int i = 0; i < facets.size(); i++) {
            Facet facet = facets.get(i);
            found.clear();
            facet.attribute().collect(attributes, plain);
            Object first = null;
            for (int at = 0; first == null && at < found.size(); at++) {
                first = facet.field().cast(found.get(at));
            }
            rows.text(first == null ? null : first.toString());
            if (found.size() > 1
                    || (found.size() == 1
                            && !isOfType(found.get(0), facet.field().type()))) {
                irregular = irregular == null ? new Tree() : irregular;
                irregular.put(facet.column(), JsonWriter.toText(found));
            }
        }
        addJson(irregular);
    }

    /** The quick writer escapes surrogates, and DuckDB refuses JSON with the escape of half a pair. */
    private void addJson(@Nullable Object value) throws IOException {
        int start = rows.size();
        if (value != null) {
            rows.startText();
            JsonWriter.write(value, json);
            json.flush();
            rows.endText();
        }
        if (value == null || hasEscapedSurrogate(rows.array(), start + Integer.BYTES, rows.size())) {
            rows.truncate(start);
            rows.text(value == null ? null : JsonWriter.toText(value));
        }
    }

    private static boolean hasEscapedSurrogate(byte[] json, int from, int end) {
        for (int at = Bytes.indexOf(json, from, end, (byte) '\\');
                at + 2 < end;
                at = Bytes.indexOf(json, at + 2, end, (byte) '\\')) {
            if (json[at + 1] == 'u' && (json[at + 2] | ' ') == 'd') {
                return true;
            }
        }
        return false;
    }

    private static AttributeWalk collecting(String path, List<Object> values) {
        return new AttributeWalk(path, value -> {
            if (!(value instanceof Tree)) {
                values.add(value);
            } else if (AttributeWalk.holdsScalar(value)) {
                values.add(AN_OBJECT);
            }
            // This tells the walk to go on.
            return false;
        });
    }

    /** Whether a query gives the same answer for the column as for the value. */
    private static boolean isOfType(Object value, FacetField.Type type) {
        return switch (type) {
            case STRING -> value instanceof String;
            case INTEGER -> value instanceof Long;
            case DOUBLE ->
                (value instanceof Double || value instanceof Long) && Math.abs(Values.number(value)) < WHOLE_DOUBLES;
        };
    }

    private static boolean hasPlainPaths(Object value, boolean inList) {
        if (value instanceof Tree tree) {
            for (int i = 0; i < tree.size(); i++) {
                Object member = tree.valueAt(i);
                if (tree.keyAt(i).indexOf('.') >= 0 || !(member instanceof String || hasPlainPaths(member, false))) {
                    return false;
                }
            }
            return !inList;
        }
        return value instanceof Number
                || !(value instanceof List<?> list)
                || list.stream().allMatch(element -> hasPlainPaths(element, true));
    }
}

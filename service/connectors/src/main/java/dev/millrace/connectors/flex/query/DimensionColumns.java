package dev.millrace.connectors.flex.query;

import dev.millrace.connectors.duckdb.Literals;
import dev.millrace.connectors.duckdb.Session;
import dev.millrace.connectors.flex.files.FileColumns;
import dev.millrace.connectors.flex.files.FileScan;
import dev.millrace.connectors.flex.files.LogRows;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.FacetField;
import dev.millrace.logs.store.Dimension;
import dev.millrace.rules.query.Field;
import dev.millrace.rules.query.Words;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * One dimension in the table of an aggregation's logs. It has a column with the log's one value, and another with the JSON
 * of its values where they are not as simple. That JSON is read only after equal rows have been counted together.
 */
final class DimensionColumns {
    private final Session session;
    private final Dimension dimension;
    private final String single;
    private final String json;
    private boolean hasJson;

    DimensionColumns(Session session, Dimension dimension, int number) {
        this.session = session;
        this.dimension = dimension;
        this.single = "single" + number;
        this.json = "json" + number;
    }

    /** Both columns, for a {@code SELECT} from files. */
    String from(FileScan.Part part) {
        FacetField facet = dimension.facet();
        String value = dimension.isIndex()
                ? Literals.text(part.index())
                : isOfTags() ? "tags" : dimension.field().key();
        String values = "NULL::VARCHAR";
        if (facet != null && part.facetColumns().contains(FileColumns.nameOf(facet))) {
            value = FileColumns.nameOf(facet);
            values = JsonColumns.facetValues(value);
        } else if (facet != null) {
            value = "NULL::" + type();
            values = JsonColumns.atPath(
                    facet.path(),
                    UnaryOperator.identity(),
                    session.add(all -> JsonWriter.toText(LogRows.valuesAt(facet.path(), (Tree) JsonColumns.read(all))))
                            .apply("attributes"));
        }
        return value + " AS " + single + ", " + values + " AS " + json;
    }

    /** An aggregate of the table, whose result {@link #setHasJson} needs. */
    String countOfJson() {
        return "count(" + json + ")";
    }

    void setHasJson(boolean any) {
        hasJson = any;
    }

    String type() {
        return dimension.facet() == null ? "VARCHAR" : FileColumns.typeOf(dimension.facet());
    }

    /** Whether a log has a value. */
    String isPresent() {
        return isList() ? "len(" + list() + ") > 0" : single + " IS NOT NULL";
    }

    /** An expression that makes a row of each of a log's values, and one with NULL if it has none. */
    String eachValue() {
        return isList() ? unnested(list()) : single;
    }

    /** Like {@link #eachValue}, for each distinct key that the values give. */
    String eachKey(UnaryOperator<String> keyOf) {
        return isList()
                ? unnested("list_distinct(list_transform(" + list() + ", lambda v: " + keyOf.apply("v") + "))")
                : keyOf.apply(single);
    }

    private boolean isOfTags() {
        return dimension.isTag() || dimension.field() == Field.Reserved.TAGS;
    }

    private boolean isList() {
        return hasJson || isOfTags();
    }

    private String list() {
        FacetField facet = dimension.facet();
        if (facet != null) {
            String typed = session.add(values -> JsonWriter.toText(
                            LogRows.valuesAt(facet.path(), new Tree().put(facet.path(), JsonColumns.read(values)))
                                    .stream()
                                    .map(facet::cast)
                                    .filter(Objects::nonNull)
                                    .toList()))
                    .apply(json);
            return "CASE WHEN " + json + " IS NOT NULL THEN " + typed + "::JSON::" + type() + "[] WHEN " + single
                    + " IS NOT NULL THEN [" + single + "] ELSE [] END";
        }
        String tags = "list_transform(coalesce(" + single + ", []), lambda tag: lower(tag))";
        if (!dimension.isTag()) {
            return tags;
        }
        String start = Literals.text(Words.fold(dimension.field().key()) + ":");
        return "list_transform(list_filter(" + tags + ", lambda tag: starts_with(tag, " + start
                + ")), lambda tag: substr(tag, length(" + start + ") + 1))";
    }

    /** Growing an empty list to one element pads it with NULL. */
    private static String unnested(String list) {
        return "unnest(list_transform([" + list + "], lambda l: list_resize(l, greatest(len(l), 1)))[1])";
    }
}

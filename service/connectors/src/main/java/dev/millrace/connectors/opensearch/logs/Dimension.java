package dev.millrace.connectors.opensearch.logs;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.rules.query.Field;
import dev.millrace.rules.query.Words;
import java.util.List;
import java.util.Set;

/**
 * Something that logs can be grouped by or measured in: a facet, a reserved field, or the tags with one key.
 *
 * @param name as a query spells it
 * @param field where OpenSearch keeps its values by log
 * @param prefix what stands before each value in that field; only tags have one
 * @param termPrefix what the {@link Terms} start with of every log that has a value, whether or not the field does
 */
public record Dimension(String name, String field, String prefix, String termPrefix, boolean numeric) {
    public static final Set<Field.Reserved> RESERVED = Set.of(
            Field.Reserved.STATUS,
            Field.Reserved.SERVICE,
            Field.Reserved.HOST,
            Field.Reserved.SOURCE,
            Field.Reserved.TAGS);

    public static Dimension of(FacetField facet) {
        String name = Terms.name(new Field.Attribute(facet.path()));
        boolean numeric = facet.type() != FacetField.Type.STRING;
        String field = LogMapping.FACETS + "." + facet.key();
        return new Dimension("@" + facet.path(), field, "", name + (numeric ? Terms.NUMBER : Terms.TEXT), numeric);
    }

    /** @param reserved one of {@link #RESERVED} */
    public static Dimension of(Field.Reserved reserved) {
        return new Dimension(reserved.key(), reserved.key(), "", Terms.textPrefix(reserved), false);
    }

    public static Dimension ofTag(String key) {
        return new Dimension(
                key, Field.Reserved.TAGS.key(), Words.fold(key) + ":", Terms.textPrefix(new Field.Tag(key)), false);
    }

    public boolean isTag() {
        return !prefix.isEmpty();
    }

    /** The logs that have a value. */
    ObjectNode present() {
        ObjectNode searchable = Clauses.termsStartingWith(termPrefix);
        return isTag() ? searchable : Clauses.anyOf(List.of(Clauses.exists(field), searchable));
    }

    /** The logs that have a value which the field lacks, as when they were indexed before the facet was made. */
    ObjectNode untyped() {
        return Clauses.allOf(List.of(Clauses.not(Clauses.exists(field)), Clauses.termsStartingWith(termPrefix)));
    }

    /** Makes a {@code terms} aggregation list this dimension's values. */
    ObjectNode listedBy(ObjectNode terms) {
        terms.put("field", field);
        // Lucene reads a backslash before a letter as a class of characters.
        return isTag() ? terms.put("include", prefix.replaceAll("\\p{Punct}", "\\\\$0") + ".*") : terms;
    }
}

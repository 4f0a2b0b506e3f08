package dev.millrace.rules.query;

import dev.millrace.rules.event.Event;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A field and the values of which a log must have one if a query is to match it.
 *
 * @param values as {@link #forEachValue} spells them
 */
public record Requirement(Field field, Set<String> values) {
    /** One requirement of the query, if it has any: on the service, else on the source, else on another field. */
    public static Optional<Requirement> of(Query query) {
        return Stream.concat(
                        Stream.of(Field.Reserved.SERVICE, Field.Reserved.SOURCE),
                        fieldsIn(query).distinct().limit(8))
                .flatMap(field -> values(query, field).map(values -> new Requirement(field, values)).stream())
                .findFirst();
    }

    /** Gives each value that a log has in a requirement's field. */
    public static void forEachValue(Field field, Event event, Consumer<String> values) {
        if (field == Field.Reserved.TAGS) {
            event.tags().forEach(tag -> values.accept(Words.fold(tag)));
        } else if (field instanceof Field.Reserved reserved) {
            String value = reserved.valueIn(event);
            if (value != null) {
                values.accept(Words.fold(value));
            }
        } else {
            Predicate<Object> visitAll = ValueTests.onText(text -> {
                values.accept(text);
                return false;
            });
            new AttributeWalk(field.key(), visitAll).anyIn(event.attributes());
        }
    }

    /** The values of the field outside which nothing matches; empty if any may. */
    static Optional<Set<String>> values(Query query, Field field) {
        if (query instanceof Query.And and) {
            // Not the intersection: a field with several values can satisfy each part with another.
            return and.parts().stream()
                    .flatMap(part -> values(part, field).stream())
                    .min(Comparator.comparingInt(Set::size));
        }
        if (query instanceof Query.Or or) {
            Set<String> union = new HashSet<>();
            for (Query part : or.parts()) {
                Optional<Set<String>> values = values(part, field);
                if (values.isEmpty()) {
                    return values;
                }
                union.addAll(values.get());
            }
            return Optional.of(Set.copyOf(union));
        }
        return query instanceof Query.Term term && fieldOf(term).equals(field)
                ? valueOf(term).map(Set::of)
                : Optional.empty();
    }

    private static Optional<String> valueOf(Query.Term term) {
        if (!(term.match() instanceof Match.Equal equal)) {
            return Optional.empty();
        }
        if (term.field() instanceof Field.Attribute) {
            // 1.0 also equals numbers that are spelled otherwise.
            return Double.isNaN(equal.number()) ? Optional.of(equal.text()) : Optional.empty();
        }
        String key = term.field() instanceof Field.Tag tag ? tag.key() + ":" : "";
        return Optional.of(Words.fold(key + equal.text()));
    }

    /** Tags of every key are looked up whole, so that a log's are read once. */
    private static Field fieldOf(Query.Term term) {
        return term.field() instanceof Field.Tag ? Field.Reserved.TAGS : term.field();
    }

    private static Stream<Field> fieldsIn(Query query) {
        if (query instanceof Query.And and) {
            return and.parts().stream().flatMap(Requirement::fieldsIn);
        }
        if (query instanceof Query.Or or) {
            return or.parts().stream().flatMap(Requirement::fieldsIn);
        }
        return query instanceof Query.Term term ? Stream.of(fieldOf(term)) : Stream.empty();
    }
}

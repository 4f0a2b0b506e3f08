package dev.millrace.rules.query;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** What can be told about a query, or made of it, without running it. */
final class Queries {
    private Queries() {}

    static boolean usesFullText(Query query) {
        if (query instanceof Query.And and) {
            return and.parts().stream().anyMatch(Queries::usesFullText);
        }
        if (query instanceof Query.Or or) {
            return or.parts().stream().anyMatch(Queries::usesFullText);
        }
        if (query instanceof Query.Not not) {
            return usesFullText(not.negated());
        }
        return query instanceof Query.Text text && text.scope() == Query.Scope.EVERYWHERE;
    }

    static Optional<Set<String>> requiredSources(Query query) {
        if (query instanceof Query.And and) {
            return and.parts().stream()
                    .flatMap(part -> requiredSources(part).stream())
                    .reduce(Queries::intersection);
        }
        if (query instanceof Query.Or or) {
            Set<String> union = new HashSet<>();
            for (Query part : or.parts()) {
                Optional<Set<String>> sources = requiredSources(part);
                if (sources.isEmpty()) {
                    return sources;
                }
                union.addAll(sources.get());
            }
            return Optional.of(Set.copyOf(union));
        }
        if (query instanceof Query.Term term
                && term.field() == Field.Reserved.SOURCE
                && term.match() instanceof Match.Equal equal) {
            return Optional.of(Set.of(Words.fold(equal.text())));
        }
        return Optional.empty();
    }

    /** The query with every named field read as an attribute. */
    static Query onMembers(Query query) {
        return replaceTerms(query, leaf -> {
            if (leaf instanceof Query.Text text && text.scope() == Query.Scope.MESSAGE) {
                return onAttribute(new Query.Term(Field.Reserved.MESSAGE, wholeValue(text.pattern())));
            }
            return leaf instanceof Query.Term term ? onAttribute(term) : leaf;
        });
    }

    static Query withTagsAsAttributes(Query query) {
        return replaceTerms(
                query,
                leaf -> leaf instanceof Query.Term term && term.field() instanceof Field.Tag
                        ? new Query.Or(List.of(onAttribute(term), term))
                        : leaf);
    }

    static Match wholeValue(Glob pattern) {
        if (pattern.isAnything()) {
            return new Match.Exists();
        }
        return pattern.isLiteral() ? new Match.Equal(pattern.text()) : new Match.Wildcard(pattern);
    }

    private static Query onAttribute(Query.Term term) {
        return new Query.Term(new Field.Attribute(term.field().key()), term.match());
    }

    private static Query replaceTerms(Query query, UnaryOperator<Query> change) {
        if (query instanceof Query.And and) {
            return new Query.And(
                    and.parts().stream().map(part -> replaceTerms(part, change)).toList());
        }
        if (query instanceof Query.Or or) {
            return new Query.Or(
                    or.parts().stream().map(part -> replaceTerms(part, change)).toList());
        }
        return query instanceof Query.Not not
                ? new Query.Not(replaceTerms(not.negated(), change))
                : change.apply(query);
    }

    private static Set<String> intersection(Set<String> some, Set<String> others) {
        return Set.copyOf(some.stream().filter(others::contains).toList());
    }
}

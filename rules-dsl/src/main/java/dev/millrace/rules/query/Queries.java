package dev.millrace.rules.query;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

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
        if (query instanceof Query.And and) {
            return new Query.And(onMembers(and.parts()));
        }
        if (query instanceof Query.Or or) {
            return new Query.Or(onMembers(or.parts()));
        }
        if (query instanceof Query.Not not) {
            return new Query.Not(onMembers(not.negated()));
        }
        if (query instanceof Query.Term term) {
            return new Query.Term(new Field.Attribute(term.field().key()), term.match());
        }
        Query.Text text = (Query.Text) query;
        return text.scope() == Query.Scope.MESSAGE
                ? new Query.Term(new Field.Attribute(Field.Reserved.MESSAGE.key()), wholeValue(text.pattern()))
                : text;
    }

    static Match wholeValue(Glob pattern) {
        if (pattern.isAnything()) {
            return new Match.Exists();
        }
        return pattern.isLiteral() ? new Match.Equal(pattern.text()) : new Match.Wildcard(pattern);
    }

    private static List<Query> onMembers(List<Query> parts) {
        return parts.stream().map(Queries::onMembers).toList();
    }

    private static Set<String> intersection(Set<String> some, Set<String> others) {
        return Set.copyOf(some.stream().filter(others::contains).toList());
    }
}

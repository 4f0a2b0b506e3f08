package dev.millrace.rules.query;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** What can be told about a query, or made of it, without running it. */
final class Queries {
    private Queries() {}

    static boolean anyText(Query query, Predicate<Query.Text> test) {
        if (query instanceof Query.And and) {
            return and.parts().stream().anyMatch(part -> anyText(part, test));
        }
        if (query instanceof Query.Or or) {
            return or.parts().stream().anyMatch(part -> anyText(part, test));
        }
        if (query instanceof Query.Not not) {
            return anyText(not.negated(), test);
        }
        return query instanceof Query.Text text && test.test(text);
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

    static Query inIndex(Query query, String index) {
        return replaceTerms(query, leaf -> {
            if (leaf instanceof Query.Term term && term.field() instanceof Field.Index) {
                boolean matches = !index.isEmpty()
                        && ValueTests.ofText(term.match(), true).test(index, 0);
                return matches ? Query.all() : new Query.Not(Query.all());
            }
            return leaf;
        });
    }

    /** Whether the query can have this result, if any term can have either. */
    static boolean mayGive(Query query, boolean result) {
        Predicate<Query> gives = part -> mayGive(part, result);
        if (query instanceof Query.And and) {
            return result
                    ? and.parts().stream().allMatch(gives)
                    : and.parts().stream().anyMatch(gives);
        }
        if (query instanceof Query.Or or) {
            return result
                    ? or.parts().stream().anyMatch(gives)
                    : or.parts().stream().allMatch(gives);
        }
        return !(query instanceof Query.Not not) || mayGive(not.negated(), !result);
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
}

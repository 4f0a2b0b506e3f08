package dev.millrace.connectors.flex.query;

import static dev.millrace.connectors.duckdb.Literals.text;

import com.google.common.base.CharMatcher;
import dev.millrace.connectors.duckdb.Literals;
import dev.millrace.connectors.duckdb.Session;
import dev.millrace.connectors.flex.files.FileColumns;
import dev.millrace.connectors.flex.files.FileScan;
import dev.millrace.grok.value.Tree;
import dev.millrace.grok.value.Values;
import dev.millrace.logs.FacetField;
import dev.millrace.rules.event.Condition;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.Status;
import dev.millrace.rules.query.Field;
import dev.millrace.rules.query.Field.Reserved;
import dev.millrace.rules.query.Fragment;
import dev.millrace.rules.query.Match;
import dev.millrace.rules.query.Query;
import dev.millrace.rules.query.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes a query as an SQL condition that selects exactly the logs which it selects as a filter. SQL decides only what it
 * is sure to read the same way. For the rest it narrows, and calls back the filter's own code with the value in question.
 */
final class QueryConditions {
    /** JSON spells these as they are. */
    private static final CharMatcher NEVER_ESCAPED =
            CharMatcher.inRange(' ', '~').and(CharMatcher.noneOf("\"\\"));

    /** A number's digits may be spelled otherwise in JSON than a query sees them, as in 1.0E7. */
    private static final CharMatcher IN_NUMBERS = CharMatcher.anyOf("0123456789e");

    /** Which part of a log a callback is given. */
    private record Callback(Query term, Object part) {}

    private final Session session;
    private final Map<Callback, UnaryOperator<String>> callbacks = new HashMap<>();

    QueryConditions(Session session) {
        this.session = session;
    }

    /** The condition is never NULL. */
    String of(Query query, FileScan.Part part) {
        return condition(query.inIndex(part.index()), part);
    }

    private String condition(Query query, FileScan.Part part) {
        if (query instanceof Query.And and) {
            return joined(and.parts().stream().map(each -> condition(each, part)), " AND ", "true");
        } else if (query instanceof Query.Or or) {
            return anyOf(or.parts().stream().map(each -> condition(each, part)));
        } else if (query instanceof Query.Not not) {
            return "(NOT " + condition(not.negated(), part) + ")";
        } else if (query instanceof Query.Text words) {
            return words(words);
        }
        Query.Term term = (Query.Term) query;
        if (term.field() instanceof Field.Attribute) {
            return attribute(term, part);
        }
        return term.field() instanceof Reserved field && field != Reserved.TAGS ? reserved(term, field) : tag(term);
    }

    private String reserved(Query.Term term, Reserved field) {
        String column = field.key();
        if (term.match() instanceof Match.Exists) {
            return "(" + column + " IS NOT NULL)";
        } else if (term.match() instanceof Match.Equal equal && isAscii(equal.text())) {
            String hashed = field == Reserved.TRACE_ID
                    ? FileColumns.TRACE_HASH + " = " + FileColumns.traceHash(equal.text()) + " AND "
                    : "";
            return "(" + hashed + column + " IS NOT NULL AND lower(" + column + ") = " + text(Words.fold(equal.text()))
                    + ")";
        }
        return onField(term, field, column);
    }

    private String tag(Query.Term term) {
        String start = term.field() instanceof Field.Tag ? term.field().key() + ":" : "";
        if (term.match() instanceof Match.Equal equal && isAscii(start + equal.text())) {
            return anyTag("lower(tag) = " + text(Words.fold(start + equal.text())));
        }
        return anyTag(onField(term, Reserved.TAGS, "tag"));
    }

    private String attribute(Query.Term term, FileScan.Part part) {
        String path = term.field().key();
        for (FacetField.Type type : FacetField.Type.values()) {
            String column = FileColumns.nameOf(new FacetField(path, type));
            if (part.facetColumns().contains(column)) {
                String values = JsonColumns.facetValues(column);
                return "(CASE WHEN " + values + " IS NULL THEN " + facet(term, column, type) + " ELSE "
                        + onValue(term, path, values) + " END)";
            }
        }
        String test = JsonColumns.atPath(path, value -> onValue(term, path, value), onAttributes(term));
        if (term.match() instanceof Match.Equal equal
                && NEVER_ESCAPED.matchesAllOf(equal.text())
                && Double.isNaN(Values.number(equal.text()))) {
            return onlyIf(List.of("contains(attributes, " + text(equal.text()) + ")"), test);
        }
        return test;
    }

    /** For a log whose one value, if it has any, is in the column as it is. */
    private String facet(Query.Term term, String column, FacetField.Type type) {
        Match match = term.match();
        if (match instanceof Match.Exists) {
            return column + " IS NOT NULL";
        } else if (type == FacetField.Type.STRING && match instanceof Match.Equal equal) {
            return column + " IS NOT DISTINCT FROM " + text(equal.text());
        } else if (type != FacetField.Type.STRING && match instanceof Match.NumberRange range) {
            return "coalesce(" + column + "::DOUBLE BETWEEN " + Literals.number(range.min()) + " AND "
                    + Literals.number(range.max()) + ", false)";
        }
        return onValue(term, term.field().key(), "to_json(" + column + ")");
    }

    private String words(Query.Text words) {
        List<String> fragments = Fragment.of(words.pattern()).stream()
                .filter(fragment -> isAscii(fragment.text()) || fragment.isUnspaced())
                .map(Fragment::text)
                .toList();
        List<String> inJson = fragments.stream()
                .filter(fragment -> isAscii(fragment) && !IN_NUMBERS.matchesAllOf(fragment))
                .toList();
        List<String> places = new ArrayList<>();
        places.add(holding("message", fragments, onField(words, Reserved.MESSAGE, "message")));
        if (words.scope() == Query.Scope.DEFAULT) {
            String any = Query.Scope.TEXT_ATTRIBUTES.get(0);
            places.add(holding(FileColumns.TEXTS, inJson, onValue(words, any, FileColumns.TEXTS)));
        } else if (words.scope() == Query.Scope.EVERYWHERE) {
            Stream.of(Reserved.HOST, Reserved.SERVICE, Reserved.SOURCE)
                    .forEach(field -> places.add(holding(field.key(), fragments, onField(words, field, field.key()))));
            places.add(anyTag(holding("tag", fragments, onField(words, Reserved.TAGS, "tag"))));
            places.add(holding("attributes", inJson, onAttributes(words)));
        }
        return anyOf(places.stream());
    }

    /** The longest fragment does nearly all the narrowing, and each further one would fold the text again. */
    private static String holding(String column, List<String> fragments, String test) {
        return onlyIf(
                fragments.stream()
                        .limit(1)
                        .map(fragment -> "contains(lower(" + column + "), " + text(fragment) + ")")
                        .toList(),
                test);
    }

    private String onField(Query term, Reserved field, String column) {
        return calling(term, field, column, (event, value) -> {
            switch (field) {
                case HOST -> event.setHost(value);
                case SOURCE -> event.setSource(value);
                case SERVICE -> event.setService(value);
                case STATUS -> event.setStatus(Status.valueOf(value.toUpperCase(Locale.ROOT)));
                case TRACE_ID -> event.setTraceId(value);
                case SPAN_ID -> event.setSpanId(value);
                case MESSAGE -> event.setMessage(value);
                case TAGS -> event.setTags(List.of(value));
            }
        });
    }

    private String onValue(Query term, String path, String json) {
        return calling(term, path, json, (event, value) -> event.attributes().put(path, JsonColumns.read(value)));
    }

    private String onAttributes(Query term) {
        return calling(
                term, Tree.class, "attributes", (event, json) -> event.setAttributes((Tree) JsonColumns.read(json)));
    }

    /** Tests the term on a log that has nothing but one part. */
    private String calling(Query term, Object part, String argument, BiConsumer<Event, String> setPart) {
        UnaryOperator<String> call = callbacks.computeIfAbsent(new Callback(term, part), any -> {
            Condition condition = term.toCondition();
            return session.add(value -> {
                Event event = new Event(0, new Tree());
                setPart.accept(event, value);
                return condition.test(event) ? "" : null;
            });
        });
        return "(" + call.apply(argument) + " IS NOT NULL)";
    }

    /** Unlike the parts of an {@code AND}, those of a {@code CASE} are tried in their order. */
    private static String onlyIf(List<String> quickTests, String test) {
        return quickTests.isEmpty()
                ? test
                : "(CASE WHEN " + String.join(" AND ", quickTests) + " THEN " + test + " ELSE false END)";
    }

    private static String anyTag(String test) {
        return "coalesce(len(list_filter(tags, lambda tag: " + test + ")) > 0, false)";
    }

    private static String anyOf(Stream<String> conditions) {
        return joined(conditions, " OR ", "false");
    }

    private static String joined(Stream<String> conditions, String operator, String ofNone) {
        String all = conditions.collect(Collectors.joining(operator));
        return all.isEmpty() ? ofNone : "(" + all + ")";
    }

    /** DuckDB and Java fold the same characters to ASCII letters. For others, their tables may differ. */
    private static boolean isAscii(String text) {
        return CharMatcher.ascii().matchesAllOf(text);
    }
}

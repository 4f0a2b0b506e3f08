package dev.millrace.rules.query;

import static dev.millrace.rules.query.QueryReader.fault;
import static dev.millrace.rules.query.QueryReader.quote;

import dev.millrace.grok.value.Values;
import dev.millrace.rules.query.Field.Reserved;
import dev.millrace.rules.query.SearchParser.AllOfContext;
import dev.millrace.rules.query.SearchParser.AnyOfContext;
import dev.millrace.rules.query.SearchParser.CidrContext;
import dev.millrace.rules.query.SearchParser.ClauseContext;
import dev.millrace.rules.query.SearchParser.LiteralContext;
import dev.millrace.rules.query.SearchParser.RangeContext;
import dev.millrace.rules.query.SearchParser.ValueContext;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns a parse tree into a {@link Query}. A builder stands for the name before the colon, which a group inherits. */
final class QueryBuilder {
    static final int MAX_WILDCARD_LENGTH = 512;

    private static final String FREE_TEXT = "";
    private static final String FULL_TEXT = "*";
    private static final String EXISTS = "_exists_";
    private static final String MISSING = "_missing_";

    /** As it was typed, escapes included. */
    private final String name;

    private QueryBuilder(String name) {
        this.name = name;
    }

    static Query build(AnyOfContext terms) {
        return new QueryBuilder(FREE_TEXT).anyOf(terms);
    }

    private Query anyOf(AnyOfContext context) {
        List<Query> parts = context.allOf().stream().map(this::allOf).toList();
        return parts.size() == 1 ? parts.get(0) : new Query.Or(parts);
    }

    private Query allOf(AllOfContext context) {
        List<Query> parts = context.clause().stream().map(this::clause).toList();
        return parts.size() == 1 ? parts.get(0) : new Query.And(parts);
    }

    private Query clause(ClauseContext context) {
        Query query = context.cidr() != null ? cidr(context.cidr()) : named(context);
        return context.NOT().size() % 2 == 0 ? query : new Query.Not(query);
    }

    private Query named(ClauseContext context) {
        if (context.FIELD() == null) {
            return value(context.value());
        }
        String label = context.FIELD().getText();
        LiteralContext literal = context.value().literal();
        if (!name.equals(FREE_TEXT) && !label.startsWith("@") && literal != null) {
            // In @url:(http://a OR http://b), the inner colons belong to the values.
            return pattern(glob(literal).after(unescaped(label)), literal.getStart());
        }
        return new QueryBuilder(label.substring(0, label.length() - 1)).value(context.value());
    }

    private Query value(ValueContext context) {
        if (context.group() != null) {
            return anyOf(context.group().anyOf());
        }
        if (context.literal() != null) {
            return pattern(glob(context.literal()), context.getStart());
        }
        Field field = comparableField(name, context.getStart());
        if (context.range() != null) {
            RangeContext range = context.range();
            boolean includesLower = range.RANGE_OPEN().getText().equals("[");
            boolean includesUpper = range.RANGE_CLOSE().getText().equals("]");
            return new Query.Term(field, range(bound(range.lower), includesLower, bound(range.upper), includesUpper));
        }
        String operator = context.comparison().COMPARE().getText();
        String bound = bound(context.comparison().literal());
        boolean included = operator.endsWith("=");
        return new Query.Term(
                field,
                operator.startsWith(">") ? range(bound, included, null, true) : range(null, true, bound, included));
    }

    private Query pattern(Glob pattern, Token at) {
        if (!pattern.isLiteral() && pattern.symbols().size() > MAX_WILDCARD_LENGTH) {
            throw fault(at, "a term with wildcards is longer than " + MAX_WILDCARD_LENGTH + " characters");
        }
        return switch (name) {
            case FREE_TEXT -> pattern.isAnything() ? Query.all() : new Query.Text(Query.Scope.DEFAULT, pattern);
            case FULL_TEXT -> pattern.isAnything() ? Query.all() : new Query.Text(Query.Scope.EVERYWHERE, pattern);
            case EXISTS -> exists(at);
            case MISSING -> new Query.Not(exists(at));
            default -> {
                Field field = field(name, at);
                yield field == Reserved.MESSAGE && !pattern.isAnything()
                        ? new Query.Text(Query.Scope.MESSAGE, pattern)
                        : new Query.Term(field, Queries.wholeValue(pattern));
            }
        };
    }

    private static Query exists(Token name) {
        return new Query.Term(field(unquoted(name), name), new Match.Exists());
    }

    private static Query cidr(CidrContext context) {
        List<Match.Block> blocks = new ArrayList<>();
        for (LiteralContext literal : context.literal()) {
            Match.Block block = Addresses.block(glob(literal).text());
            if (block == null) {
                String found = quote(literal.getText());
                throw fault(literal.getStart(), "expected a block such as 10.0.0.0/8 or fd00::/8, but found " + found);
            }
            blocks.add(block);
        }
        Token name = context.TERM().getSymbol();
        return new Query.Term(comparableField(name.getText(), name), new Match.InBlocks(blocks));
    }

    private static Match range(
            @Nullable String lower, boolean includesLower, @Nullable String upper, boolean includesUpper) {
        if (lower == null && upper == null) {
            return new Match.Exists();
        }
        double min = lower == null ? Double.NEGATIVE_INFINITY : Values.number(lower);
        double max = upper == null ? Double.POSITIVE_INFINITY : Values.number(upper);
        if (Double.isNaN(min) || Double.isNaN(max)) {
            return new Match.TextRange(lower, includesLower, upper, includesUpper);
        }
        return new Match.NumberRange(
                includesLower || lower == null ? min : Math.nextUp(min),
                includesUpper || upper == null ? max : Math.nextDown(max));
    }

    private static Field comparableField(String name, Token at) {
        if (List.of(FREE_TEXT, FULL_TEXT, EXISTS, MISSING).contains(name)
                || field(name, at) == Reserved.MESSAGE
                || field(name, at) == Reserved.TAGS) {
            throw fault(at, "expected an attribute or a tag to compare, as in @duration:>5; put text in quotes");
        }
        return field(name, at);
    }

    private static Field field(String name, Token at) {
        if (name.equals("@") || name.isEmpty()) {
            throw fault(at, "expected the name of a field, as in @http.method:GET");
        }
        String key = unescaped(name);
        if (name.startsWith("@")) {
            return new Field.Attribute(key.substring(1));
        }
        for (Reserved reserved : Reserved.values()) {
            if (reserved.key().equals(key)) {
                return reserved;
            }
        }
        return new Field.Tag(key);
    }

    private static @Nullable String bound(LiteralContext literal) {
        Glob glob = glob(literal);
        return glob.isAnything() ? null : glob.text();
    }

    private static Glob glob(LiteralContext literal) {
        return Glob.read(unquoted(literal.getStart()), literal.TERM() != null);
    }

    private static String unquoted(Token token) {
        String text = token.getText();
        return token.getType() == SearchLexer.QUOTED ? text.substring(1, text.length() - 1) : text;
    }

    private static String unescaped(String text) {
        return Glob.read(text, false).text();
    }
}

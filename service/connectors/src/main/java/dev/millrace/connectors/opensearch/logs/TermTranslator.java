package dev.millrace.connectors.opensearch.logs;

import static dev.millrace.connectors.opensearch.logs.Translation.exactly;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.rules.query.Addresses;
import dev.millrace.rules.query.Field;
import dev.millrace.rules.query.Glob;
import dev.millrace.rules.query.Match;
import dev.millrace.rules.query.Words;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Translates a test of one field into a look-up among the {@link Terms}. */
final class TermTranslator {
    /** Lucene compiles ranges and patterns into automata, and refuses those about 1,000 bytes long. */
    private static final int MAX_AUTOMATON_BYTES = 800;

    private static final int MAX_PATTERN_SYMBOLS = 100;

    /** Each {@code ?} behind a star can double the size of the automaton. */
    private static final int MAX_FLOATING_WILDCARDS = 3;

    private final Field field;
    private final String name;
    private final String textPrefix;

    private TermTranslator(Field field) {
        this.field = field;
        this.name = Terms.name(field);
        this.textPrefix = Terms.textPrefix(field);
    }

    static Translation translate(Field field, Match match) {
        if (field == Field.Reserved.MESSAGE) {
            return exactly(Clauses.exists(LogMapping.MESSAGE));
        }
        return new TermTranslator(field).translate(match);
    }

    private Translation translate(Match match) {
        if (match instanceof Match.Equal equal) {
            return exactly(equalTo(equal));
        }
        if (bytes(textPrefix) > MAX_AUTOMATON_BYTES / 2) {
            return Translation.unknown();
        }
        if (match instanceof Match.Wildcard wildcard) {
            return wildcard(field.ignoresCase() ? wildcard.pattern().folded() : wildcard.pattern());
        }
        if (match instanceof Match.TextRange range) {
            return textRange(range);
        }
        if (match instanceof Match.NumberRange range) {
            String last = number(range.max()) + Terms.END_OF_NUMERIC_STRING;
            return exactly(Clauses.termsBetween(number(range.min()), true, last, true));
        }
        if (match instanceof Match.InBlocks in) {
            return exactly(Clauses.anyOf(in.blocks().stream()
                    .map(block -> Clauses.termsBetween(address(block.first()), true, address(block.last()), true))
                    .toList()));
        }
        return exactly(exists());
    }

    private ObjectNode equalTo(Match.Equal equal) {
        ObjectNode asText = Clauses.term(text(equal.text()));
        return Double.isNaN(equal.number())
                ? asText
                : Clauses.anyOf(List.of(asText, Clauses.term(number(equal.number()) + Terms.END_OF_NUMBER)));
    }

    private ObjectNode exists() {
        ObjectNode withValue = Clauses.termsStartingWith(textPrefix);
        if (field instanceof Field.Reserved) {
            return withValue;
        }
        ObjectNode asObjectOrBareTag = field instanceof Field.Attribute
                ? Clauses.termsStartingWith(name + '.')
                : Clauses.term(textPrefix.substring(0, textPrefix.length() - 1));
        return Clauses.anyOf(List.of(withValue, asObjectOrBareTag));
    }

    private Translation textRange(Match.TextRange range) {
        String lower = text(Objects.requireNonNullElse(range.lower(), ""));
        String upper = range.upper() == null ? afterEveryText() : text(range.upper());
        if (Math.max(bytes(lower), bytes(upper)) > MAX_AUTOMATON_BYTES) {
            return Translation.superset(exists());
        }
        boolean includesLower = range.lower() == null || range.includesLower();
        boolean includesUpper = range.upper() != null && range.includesUpper();
        return exactly(Clauses.termsBetween(lower, includesLower, upper, includesUpper));
    }

    /** A pattern too costly for Lucene is cut short, and ended with a star. */
    private Translation wildcard(Glob pattern) {
        List<Integer> kept = new ArrayList<>();
        int floating = 0;
        for (int symbol : pattern.symbols()) {
            floating += symbol == Glob.ANY_ONE && kept.contains(Glob.ANY_RUN) ? 1 : 0;
            if (floating > MAX_FLOATING_WILDCARDS || kept.size() == MAX_PATTERN_SYMBOLS) {
                kept.add(Glob.ANY_RUN);
                return Translation.superset(Clauses.wildcard(LogMapping.TERMS, new Glob(kept).after(textPrefix)));
            }
            kept.add(symbol);
        }
        return exactly(Clauses.wildcard(LogMapping.TERMS, pattern.after(textPrefix)));
    }

    private String text(String value) {
        return textPrefix + (field.ignoresCase() ? Words.fold(value) : value);
    }

    private String afterEveryText() {
        int last = textPrefix.length() - 1;
        return textPrefix.substring(0, last) + (char) (textPrefix.charAt(last) + 1);
    }

    private String number(double value) {
        return Terms.appendSortable(new StringBuilder(name + Terms.NUMBER), value)
                .toString();
    }

    private String address(BigInteger value) {
        return Terms.appendSortable(new StringBuilder(name + Terms.ADDRESS), Addresses.toBytes(value))
                .toString();
    }

    private static int bytes(String text) {
        return text.getBytes(UTF_8).length;
    }
}

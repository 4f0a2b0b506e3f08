package dev.millrace.connectors.opensearch.logs;

import dev.millrace.rules.query.Match;

/** A range of texts as one of Lucene's regular expressions, for the digits at the end of {@linkplain Terms#isJoined a term}. */
final class DigitRanges {
    private static final String ANYTHING = ".*";
    private static final String NOT_EMPTY = ".+";
    private static final String EMPTY = "()";
    private static final String NOTHING = "#";

    private DigitRanges() {}

    static String regexp(Match.TextRange range) {
        String lower = range.lower() == null ? ANYTHING : above(cut(range.lower()), range.includesLower());
        String upper = range.upper() == null ? ANYTHING : below(cut(range.upper()), range.includesUpper());
        return "(" + lower + "&" + upper + ")";
    }

    /** No run of digits is this long, so each compares with the start of a bound as with all of it. */
    private static String cut(String bound) {
        return bound.substring(0, Math.min(bound.length(), Terms.MAX_JOINED_DIGITS + 1));
    }

    private static String above(String bound, boolean included) {
        if (bound.isEmpty()) {
            return included ? ANYTHING : NOT_EMPTY;
        }
        char first = bound.charAt(0);
        if (first < '0' || first > '9') {
            return first < '0' ? NOT_EMPTY : NOTHING;
        }
        return "(" + first + above(bound.substring(1), included) + "|[^0-" + first + "].*)";
    }

    private static String below(String bound, boolean included) {
        if (bound.isEmpty()) {
            return included ? EMPTY : NOTHING;
        }
        char first = bound.charAt(0);
        if (first < '0' || first > '9') {
            return first < '0' ? EMPTY : ANYTHING;
        }
        return "(" + first + below(bound.substring(1), included) + "|[^" + first + "-9].*)?";
    }
}

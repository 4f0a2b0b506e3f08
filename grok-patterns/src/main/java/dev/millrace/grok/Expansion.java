package dev.millrace.grok;

import java.util.ArrayList;
import java.util.List;

/** A match rule written out as one regular expression, which remembers where each part of it came from. */
final class Expansion {
    /** Starts the name of a token's group, which ends in its index in {@link #captures}. */
    static final String TOKEN_GROUP = "%#";

    static final int MAX_SIZE = 200_000;

    private final StringBuilder regex = new StringBuilder();
    private final List<ResolvedRule.Use> captures = new ArrayList<>();
    private final List<Origin> origins = new ArrayList<>();
    private final RuleLine line;
    private int outermostTokenAt;

    /**
     * The part of a line from which the expression comes, from an offset on.
     *
     * @param verbatim whether it was copied character for character, unlike a token
     */
    private record Origin(int offset, RuleLine line, int from, int to, boolean verbatim, boolean matcher) {}

    /** A stretch of a rule's line. */
    record Place(RuleLine line, int from, int to) {}

    /** @throws GrokException if the rule grows too large */
    Expansion(ResolvedRule rule) {
        line = rule.line;
        expand(rule);
    }

    String regex() {
        return regex.toString();
    }

    int size() {
        return regex.length() + origins.size();
    }

    List<ResolvedRule.Use> captures() {
        return captures;
    }

    boolean isMatcherAt(int offset) {
        return originOf(offset).matcher;
    }

    /** Where the user wrote a stretch of the expression; the end of the rule for the empty stretch at its end. */
    Place placeOf(int from, int to) {
        if (from >= regex.length()) {
            return new Place(line, line.text().length(), line.text().length());
        }
        Origin origin = originOf(from);
        if (!origin.verbatim) {
            return new Place(origin.line, origin.from, origin.to);
        }
        Origin last = originOf(Math.max(from, to - 1));
        int start = origin.from + from - origin.offset;
        int end = last.verbatim ? last.from + to - last.offset : last.to;
        return new Place(origin.line, start, last.line == origin.line && end >= start ? end : origin.to);
    }

    private Origin originOf(int offset) {
        int low = 0;
        for (int high = origins.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (origins.get(middle).offset <= offset) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return origins.get(low);
    }

    private void expand(ResolvedRule rule) {
        int copied = rule.line.patternStart();
        for (ResolvedRule.Use use : rule.uses) {
            copy(rule.line, copied, use.token().from());
            outermostTokenAt = rule.line == line ? use.token().from() : outermostTokenAt;
            expand(use, rule.line);
            copied = use.token().to();
        }
        copy(rule.line, copied, rule.line.text().length());
    }

    private void expand(ResolvedRule.Use use, RuleLine user) {
        Token token = use.token();
        Matcher matcher = use.matcher();
        // As in Datadog, a rule named without a colon is pasted in bare, so its '|' reaches outside it.
        boolean grouped = token.grouped() || matcher != null;
        String opening = grouped ? "(?:" : "";
        if (token.captures()) {
            opening = "(?<" + TOKEN_GROUP + captures.size() + ">";
            captures.add(use);
        }
        append(matcher == null ? opening : opening + matcher.regex(), user, token, matcher != null);
        if (use.rule() != null) {
            expand(use.rule());
        }
        append(grouped ? ")" : "", user, token, matcher != null);
    }

    private void copy(RuleLine source, int from, int to) {
        if (from < to) {
            origins.add(new Origin(regex.length(), source, from, to, true, false));
            regex.append(source.text(), from, to);
            checkSize();
        }
    }

    private void append(String text, RuleLine user, Token token, boolean matcher) {
        origins.add(new Origin(regex.length(), user, token.from(), token.to(), false, matcher));
        regex.append(text);
        checkSize();
    }

    private void checkSize() {
        if (size() > MAX_SIZE) {
            throw new GrokException(List.of(line.fault(
                    outermostTokenAt,
                    "Rule '" + line.name() + "' is longer than " + MAX_SIZE
                            + " characters once the rules that it uses are written out")));
        }
    }
}

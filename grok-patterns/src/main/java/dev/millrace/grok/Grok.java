package dev.millrace.grok;

import dev.millrace.grok.regex.RegexSyntaxException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The compiled rules of one grok parser, in Datadog's syntax. Immutable, and safe on any thread.
 *
 * @param rules the match rules, in the order in which they are to be tried
 */
public record Grok(List<GrokRule> rules) {
    private static final int MAX_TEXT_LENGTH = 500_000;
    private static final int MAX_TOTAL_SIZE = 2_000_000;
    private static final int MAX_FAULTS = 1000;

    /** @throws GrokException listing every fault */
    public static Grok compile(String matchRules, String supportRules) {
        if (matchRules.length() + supportRules.length() > MAX_TEXT_LENGTH) {
            String message = "The rules are longer than " + MAX_TEXT_LENGTH + " characters";
            throw new GrokException(List.of(new GrokFault(supportRules.length() > matchRules.length(), 1, 1, message)));
        }
        List<GrokFault> faults = new ArrayList<>();
        List<ResolvedRule> definitions = new ResolvedRules(matchRules, supportRules, faults::add).matchRules();
        if (definitions.isEmpty() && faults.stream().allMatch(GrokFault::inSupportRules)) {
            faults.add(new GrokFault(false, 1, 1, "There is no match rule"));
        }
        List<GrokRule> rules = compileSound(definitions, faults);
        if (!faults.isEmpty()) {
            throw new GrokException(faults.stream()
                    .distinct()
                    .sorted(Comparator.comparing(GrokFault::inSupportRules)
                            .thenComparing(GrokFault::line)
                            .thenComparing(GrokFault::column))
                    .limit(MAX_FAULTS)
                    .toList());
        }
        return new Grok(List.copyOf(rules));
    }

    private static List<GrokRule> compileSound(List<ResolvedRule> definitions, List<GrokFault> faults) {
        List<GrokRule> rules = new ArrayList<>();
        int totalSize = 0;
        for (ResolvedRule definition : definitions) {
            if (definition.faulty) {
                continue;
            }
            if (totalSize > MAX_TOTAL_SIZE) {
                faults.add(definition.line.fault(
                        0, "Written out, the match rules together are longer than " + MAX_TOTAL_SIZE + " characters"));
                break;
            }
            Expansion expansion;
            try {
                expansion = new Expansion(definition);
            } catch (GrokException tooLarge) {
                faults.addAll(tooLarge.faults());
                totalSize += Expansion.MAX_SIZE;
                continue;
            }
            totalSize += expansion.size();
            try {
                rules.add(new GrokRule(definition, expansion));
            } catch (RegexSyntaxException e) {
                Expansion.Place place = expansion.placeOf(e.offset(), e.offset());
                faults.add(place.line().fault(place.from(), String.valueOf(e.getMessage())));
            }
        }
        return rules;
    }

    /** The names of the built-in matchers, sorted. */
    public static List<String> matcherNames() {
        return List.copyOf(Matcher.names());
    }

    /** Says which rule ran out of budget or else got furthest on a line, and what stopped it; empty if one matches. */
    public Optional<GrokMismatch> explain(String text) {
        GrokInput input = new GrokInput().reset(text);
        List<GrokMismatch> mismatches = new ArrayList<>();
        for (GrokRule rule : rules) {
            Optional<GrokMismatch> mismatch = rule.explain(input);
            if (mismatch.isEmpty()) {
                return mismatch;
            }
            mismatches.add(mismatch.get());
        }
        return mismatches.stream()
                .max(Comparator.comparing(GrokMismatch::exhausted).thenComparing(GrokMismatch::position));
    }
}

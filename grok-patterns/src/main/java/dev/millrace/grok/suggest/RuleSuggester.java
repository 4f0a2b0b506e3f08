package dev.millrace.grok.suggest;

import dev.millrace.grok.Grok;
import dev.millrace.grok.GrokInput;
import dev.millrace.grok.GrokRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Proposes match rules for sample lines. */
public final class RuleSuggester {
    public static final int MAX_SAMPLES = 100;
    public static final int MAX_SAMPLE_LENGTH = 25_000;

    /** As many as a grok parser may have by default. */
    private static final int MAX_RULES = 10;

    private static final int MAX_PATTERN_LENGTH = 5_000;
    private static final String ANY_LINE = "%{data:message}";

    private RuleSuggester() {}

    /**
     * Returns a rule for each shape of line, one to a line. Together they match every sample.
     *
     * @throws IllegalArgumentException with a message for the user, if the samples are none, too many or too long
     */
    public static String suggest(List<String> samples) {
        check(samples);
        DateFinder dates = new DateFinder();
        Map<List<String>, List<Sample>> families = samples.stream()
                .map(text -> Sample.of(text, dates))
                .collect(Collectors.groupingBy(Sample::family, LinkedHashMap::new, Collectors.toList()));
        // The commonest families get the places; then longer patterns go first, as a short one may take their lines.
        List<String> patterns = families.values().stream()
                .sorted(Comparator.comparing(family -> -family.size()))
                .flatMap(family -> verified(new PatternWriter(family, dates).write(), family).stream())
                .distinct()
                .limit(MAX_RULES - 1)
                .sorted(Comparator.comparing((String pattern) -> pattern.contains(ANY_LINE))
                        .thenComparing(pattern -> -pattern.length()))
                .collect(Collectors.toCollection(ArrayList::new));
        if (patterns.isEmpty() || !matchesAll(patterns, samples)) {
            patterns.add(ANY_LINE);
        }
        return rules(patterns);
    }

    private static void check(List<String> samples) {
        if (samples.isEmpty() || samples.size() > MAX_SAMPLES) {
            throw new IllegalArgumentException(
                    "Give from 1 to " + MAX_SAMPLES + " sample lines, not " + samples.size());
        }
        for (int i = 0; i < samples.size(); i++) {
            if (samples.get(i).length() > MAX_SAMPLE_LENGTH) {
                throw new IllegalArgumentException(
                        "Sample " + (i + 1) + " is longer than " + MAX_SAMPLE_LENGTH + " characters");
            }
        }
    }

    private static Optional<String> verified(String pattern, List<Sample> family) {
        boolean usable = !pattern.isEmpty()
                && pattern.length() <= MAX_PATTERN_LENGTH
                && matchesAll(
                        List.of(pattern), family.stream().map(Sample::text).toList());
        return usable ? Optional.of(pattern) : Optional.empty();
    }

    private static boolean matchesAll(List<String> patterns, List<String> samples) {
        List<GrokRule> rules = Grok.compile(rules(patterns), "").rules();
        GrokInput input = new GrokInput();
        return samples.stream()
                .allMatch(sample -> rules.stream()
                        .anyMatch(rule -> rule.spans(input.reset(sample)).isPresent()));
    }

    private static String rules(List<String> patterns) {
        return IntStream.range(0, patterns.size())
                .mapToObj(i -> "rule_" + (i + 1) + " " + patterns.get(i))
                .collect(Collectors.joining("\n"));
    }
}

package dev.millrace.grok.regex;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small patterns and texts over a small alphabet, so that they often match and often nearly do. */
final class RandomPatterns {
    private static final List<String> CHARACTERS = List.of("a", "a", "a", "b", "b", "c", "1", " ", "\n", "é", "😀");
    private static final List<String> SETS = List.of(
            "a", "a", "b", "b", "c", " ", "é", "😀", ".", ".", "[ab]", "[^a]", "[^é]", "[b😀]", "\\w", "\\W", "\\d",
            "\\S", "\\s");
    private static final List<String> ASSERTIONS =
            List.of("\\b", "\\B", "\\A", "\\z", "(?<=a)", "(?<![ab])", "(?<=ab|c)", "(?<!é.)", "(?=a)", "(?![^b])");
    private static final List<String> COUNTS = List.of("*", "*", "+", "+", "?", "?", "{1,3}", "{0,2}", "{2,}");

    private final Random random;
    private final boolean emptyRounds;

    /** @param emptyRounds whether a repeated group may match nothing, where engines differ in what they capture */
    RandomPatterns(long seed, boolean emptyRounds) {
        this.random = new Random(seed);
        this.emptyRounds = emptyRounds;
    }

    String pattern() {
        return choice(3);
    }

    String text() {
        return Stream.generate(() -> pick(CHARACTERS))
                .limit(random.nextInt(random.nextInt(8) == 0 ? 14 : 7))
                .collect(Collectors.joining());
    }

    private String choice(int depth) {
        return random.nextInt(4) == 0 ? sequence(depth) + "|" + choice(depth) : sequence(depth);
    }

    private String sequence(int depth) {
        return Stream.generate(() -> part(depth)).limit(1 + random.nextInt(3)).collect(Collectors.joining());
    }

    private String part(int depth) {
        return switch (random.nextInt(depth == 0 ? 6 : 11)) {
            case 0, 1 -> pick(SETS);
            case 2, 3, 4 -> pick(SETS) + quantifier();
            case 5 -> pick(ASSERTIONS);
            case 6, 7 -> pick(List.of("(", "(", "(?:", "(?>")) + choice(depth - 1) + ")";
            case 8 -> pick(List.of("(?=", "(?!")) + choice(depth - 1) + ")";
            default -> {
                String body = emptyRounds ? choice(depth - 1) : "(?:" + choice(depth - 1) + ")" + pick(SETS);
                yield pick(List.of("(", "(?:")) + body + ")" + quantifier();
            }
        };
    }

    private String quantifier() {
        String count = pick(COUNTS);
        return count + pick(count.length() == 1 ? List.of("", "", "?", "+") : List.of("", "?"));
    }

    private String pick(List<String> from) {
        return from.get(random.nextInt(from.size()));
    }
}

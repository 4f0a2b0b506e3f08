package dev.millrace.grok.regex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Named character properties and case pairs, read from the JDK's tables once each. */
final class UnicodeSets {
    private static final int MAX_CACHED = 256;
    private static final Map<String, CharSet> CACHE = new ConcurrentHashMap<>();
    private static final Map<String, String> POSIX = Map.ofEntries(
            Map.entry("Lower", "az"),
            Map.entry("Upper", "AZ"),
            Map.entry("ASCII", "\0\177"),
            Map.entry("Alpha", "AZaz"),
            Map.entry("Digit", "09"),
            Map.entry("Alnum", "09AZaz"),
            Map.entry("Punct", "!/:@[`{~"),
            Map.entry("Graph", "!~"),
            Map.entry("Print", " ~"),
            Map.entry("Blank", "\t\t  "),
            Map.entry("Cntrl", "\0\37\177\177"),
            Map.entry("XDigit", "09AFaf"),
            Map.entry("Space", "\t\r  "));

    private UnicodeSets() {}

    static @Nullable CharSet posix(String name) {
        String ranges = POSIX.get(name);
        return ranges == null ? null : CharSet.ranges(ranges);
    }

    /** What a one-character expression such as {@code \p{L}} accepts, or null if the JDK doesn't know it. */
    static @Nullable CharSet acceptedBy(String expression) {
        if (CACHE.size() > MAX_CACHED) {
            CACHE.clear();
        }
        try {
            return CACHE.computeIfAbsent(expression, UnicodeSets::enumerate);
        } catch (PatternSyntaxException e) {
            return null;
        }
    }

    static CharSet withAllCases(CharSet set) {
        List<CharSet> sets = new ArrayList<>(List.of(set));
        for (int[] variants : Cases.VARIANTS) {
            for (int variant : variants) {
                if (set.contains(variant)) {
                    Arrays.stream(variants).mapToObj(CharSet::of).forEach(sets::add);
                }
            }
        }
        return CharSet.union(sets);
    }

    private static CharSet enumerate(String expression) {
        Matcher runs = Pattern.compile(expression + "++").matcher("");
        StringBuilder all = new StringBuilder();
        for (int c = 0; c <= Character.MAX_CODE_POINT; c++) {
            if (c < Character.MIN_SURROGATE || c > Character.MAX_SURROGATE) {
                all.appendCodePoint(c);
            }
        }
        String text = all.toString();
        List<CharSet> ranges = new ArrayList<>();
        for (runs.reset(text); runs.find(); ) {
            ranges.add(CharSet.range(text.codePointAt(runs.start()), text.codePointBefore(runs.end())));
        }
        return CharSet.union(ranges);
    }

    private static final class Cases {
        private static final int PAST_CASED_LETTERS = 0x20000;
        static final List<int[]> VARIANTS = IntStream.range(0, PAST_CASED_LETTERS)
                .filter(c -> fold(c) != c)
                .boxed()
                .collect(Collectors.groupingBy(Cases::fold))
                .entrySet()
                .stream()
                .map(folded -> Stream.concat(Stream.of(folded.getKey()), folded.getValue().stream())
                        .mapToInt(Integer::intValue)
                        .toArray())
                .toList();

        private static int fold(int codePoint) {
            return Character.toLowerCase(Character.toUpperCase(codePoint));
        }
    }
}

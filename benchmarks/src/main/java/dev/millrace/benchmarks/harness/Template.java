package dev.millrace.benchmarks.harness;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Generates logs, the same on every run. {@code <<a|b>>} is one of the choices, {@code <<1..9>>} a number,
 * {@code <<time:PATTERN>>} a time, and {@code <<repeat:TEXT>>} the text many times, with {@code #} counting them.
 */
public final class Template {
    private static final Pattern SLOT = Pattern.compile("<<(.*?)>>(?!>)");
    private static final Instant START = Instant.parse("2026-03-04T05:06:07Z");
    private static final int MILLIS_APART = 37;

    private Template() {}

    public static List<String> lines(String template, int count, int repeats) {
        Random random = new Random(1);
        return IntStream.range(0, count)
                .mapToObj(line -> SLOT.matcher(template)
                        .replaceAll(slot -> Matcher.quoteReplacement(
                                fill(slot.group(1), START.plusMillis((long) MILLIS_APART * line), repeats, random))))
                .toList();
    }

    private static String fill(String slot, Instant time, int repeats, Random random) {
        String rest = slot.substring(slot.indexOf(':') + 1);
        if (slot.startsWith("time:")) {
            return DateTimeFormatter.ofPattern(rest, Locale.US).format(time.atZone(ZoneOffset.UTC));
        }
        if (slot.startsWith("repeat:")) {
            return IntStream.range(100, 100 + repeats)
                    .mapToObj(i -> rest.replace("#", Integer.toString(i)))
                    .collect(Collectors.joining());
        }
        if (slot.matches("\\d+\\.\\.\\d+")) {
            String[] ends = slot.split("\\.\\.");
            return Integer.toString(random.nextInt(Integer.parseInt(ends[0]), Integer.parseInt(ends[1]) + 1));
        }
        String[] choices = slot.split("\\|", -1);
        return choices[random.nextInt(choices.length)];
    }
}

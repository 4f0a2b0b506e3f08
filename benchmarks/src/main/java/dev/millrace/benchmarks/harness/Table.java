package dev.millrace.benchmarks.harness;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Markdown table on standard output. Each row is printed as it is added. */
public final class Table {
    public Table(String... headings) {
        System.out.println();
        row((Object[]) headings);
        System.out.println("|---".repeat(headings.length) + "|");
    }

    /** Numbers are rounded to three digits. */
    public void row(Object... cells) {
        System.out.println(Stream.of(cells)
                .map(cell -> cell instanceof Number number ? rounded(number.doubleValue()) : cell.toString())
                .collect(Collectors.joining(" | ", "| ", " |")));
    }

    public static String rounded(double number) {
        java.math.BigDecimal digits = new java.math.BigDecimal(number, new java.math.MathContext(3));
        return String.format(Locale.ROOT, "%,." + Math.max(0, digits.scale()) + "f", digits);
    }

    public static String times(double ratio) {
        return rounded(ratio) + "×";
    }

    /** The cell for a ratio that should reach each of the targets. */
    public static String atLeast(double ratio, double... targets) {
        return Arrays.stream(targets)
                .mapToObj(target -> verdict(plain(target) + "×", ratio >= target))
                .collect(Collectors.joining("; "));
    }

    /** The cell for a figure that should stay within a limit. */
    public static String atMost(double figure, double limit, String unit) {
        return verdict("at most " + plain(limit) + unit, figure <= limit);
    }

    private static String verdict(String target, boolean met) {
        return target + (met ? ": met" : ": **missed**");
    }

    private static String plain(double number) {
        return java.math.BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}

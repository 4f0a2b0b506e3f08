package dev.millrace.benchmarks.harness;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A Markdown table on standard output. Each row is printed as it is added. */
public final class Table {
    private static final List<Table> MADE = new ArrayList<>();

    private final List<String> headings;
    private final List<List<Object>> rows = new ArrayList<>();
    private final StringBuilder markdown = new StringBuilder();
    private List<Integer> charted = List.of();

    public Table(String... headings) {
        this.headings = List.of(headings);
        MADE.add(this);
        System.out.println();
        print(this.headings);
        print("|---".repeat(headings.length) + "|");
    }

    /** The tables that were made since the last call. */
    public static List<Table> take() {
        List<Table> tables = List.copyOf(MADE);
        MADE.clear();
        return tables;
    }

    /** Names the columns to draw, counted from 0, if that is not the first one of numbers. */
    public Table charting(Integer... columns) {
        charted = List.of(columns);
        return this;
    }

    /** Numbers are rounded to three digits. */
    public void row(Object... cells) {
        rows.add(List.of(cells));
        print(List.of(cells));
    }

    /** A row of a figure, a ratio to another figure, and whether that ratio reaches the targets. */
    public void ratioRow(String name, double figure, double ratio, double... targets) {
        row(name, figure, times(ratio), atLeast(ratio, targets));
    }

    /** Adds rows in falling order of the largest number in each. */
    public void worstFirst(List<List<Object>> unsorted) {
        unsorted.stream()
                .sorted(Comparator.comparingDouble(Table::largest).reversed())
                .forEach(cells -> row(cells.toArray()));
    }

    String markdown() {
        return markdown.toString();
    }

    /** A bar is labelled with the text that its row begins with. */
    Chart chart() {
        List<Integer> columns = charted.isEmpty() ? List.of(firstOfNumbers()) : charted;
        List<Chart.Bar> bars = new ArrayList<>();
        for (List<Object> row : rows) {
            String label = join(row.subList(0, charted.isEmpty() ? columns.get(0) : 1), ", ");
            for (int column : columns) {
                if (row.get(column) instanceof Number number) {
                    String series = columns.size() > 1 ? ": " + headings.get(column) : "";
                    bars.add(new Chart.Bar(label + series, number.doubleValue()));
                }
            }
        }
        return new Chart(headings.get(0) + (columns.size() > 1 ? "" : ": " + headings.get(columns.get(0))), bars);
    }

    private int firstOfNumbers() {
        return IntStream.range(0, headings.size())
                .filter(column -> rows.get(0).get(column) instanceof Number)
                .findFirst()
                .orElseThrow();
    }

    private static double largest(List<Object> cells) {
        return cells.stream()
                .mapToDouble(cell -> cell instanceof Number number ? number.doubleValue() : 0)
                .max()
                .orElse(0);
    }

    private void print(List<?> cells) {
        print("| " + join(cells, " | ") + " |");
    }

    private void print(String line) {
        System.out.println(line);
        markdown.append(line).append('\n');
    }

    private static String join(List<?> cells, String between) {
        return cells.stream()
                .map(cell -> cell instanceof Number number ? rounded(number.doubleValue()) : cell.toString())
                .collect(Collectors.joining(between));
    }

    public static String rounded(double number) {
        BigDecimal digits = new BigDecimal(number, new MathContext(3));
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
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}

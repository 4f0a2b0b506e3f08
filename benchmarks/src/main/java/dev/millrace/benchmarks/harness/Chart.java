package dev.millrace.benchmarks.harness;

import com.google.common.xml.XmlEscapers;
import java.util.List;

/** A horizontal bar chart from zero, as SVG. It has its own background, and so is readable on any page. */
record Chart(String title, List<Bar> bars) {
    private static final int MOST_BARS = 15;
    private static final int ROW = 24;
    private static final int MARGIN = 14;
    private static final int LETTER = 7;
    private static final int LONGEST_BAR = 300;
    private static final int FIGURE = 80;
    private static final String START = """
            <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" role="img" font-family="sans-serif" font-size="13">
            <title>%s</title>
            <style>
            .paper { fill: #ffffff } .bar { fill: #2f6fd0 } text { fill: #1f2328 }
            @media (prefers-color-scheme: dark) { .paper { fill: #161b22 } .bar { fill: #6ca4f8 } text { fill: #e6edf3 } }
            </style>
            <rect class="paper" width="100%%" height="100%%" rx="6"/>
            <text x="%d" y="%d" font-weight="bold">%3$s</text>
            """;
    private static final String BAR = """
            <g transform="translate(%s %s)"><text x="-8" y="13" text-anchor="end">%s</text>\
            <rect class="bar" width="%s" height="17" rx="2"/><text x="%s" y="13">%s</text></g>
            """;

    record Bar(String label, double value) {}

    String svg() {
        List<Bar> shown = bars.subList(0, Math.min(bars.size(), MOST_BARS));
        String heading = shown.size() < bars.size() ? title + " (the first " + MOST_BARS + ")" : title;
        int left = 2 * MARGIN
                + LETTER
                        * shown.stream()
                                .mapToInt(bar -> bar.label().length())
                                .max()
                                .orElse(0);
        int width = Math.max(left + LONGEST_BAR + FIGURE, 2 * MARGIN + (LETTER + 1) * heading.length());
        double most = shown.stream().mapToDouble(Bar::value).max().orElse(0);
        StringBuilder svg = new StringBuilder(String.format(
                java.util.Locale.ROOT,
                START,
                width,
                ROW * (shown.size() + 1) + 2 * MARGIN,
                text(heading),
                MARGIN,
                ROW));
        for (int i = 0; i < shown.size(); i++) {
            Bar bar = shown.get(i);
            long length = Math.max(1, Math.round(LONGEST_BAR * bar.value() / most));
            svg.append(BAR.formatted(
                    left, MARGIN + ROW * (i + 1), text(bar.label()), length, length + 6, Table.rounded(bar.value())));
        }
        return svg.append("</svg>\n").toString();
    }

    private static String text(String markdown) {
        return XmlEscapers.xmlContentEscaper().escape(markdown.replace("`", ""));
    }
}

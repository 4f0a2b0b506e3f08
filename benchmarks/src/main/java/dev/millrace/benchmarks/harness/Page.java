package dev.millrace.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** docs/performance.md, in which each suite's figures stand between two markers. */
public final class Page {
    private static final Path FILE = Bench.HOME.resolve("docs/performance.md");
    private static final String END = "<!-- end -->";

    private Page() {}

    /** Fails before anything is measured for a place that is not there. */
    public static void requirePlaces(List<String> suites) throws IOException {
        String page = Files.readString(FILE);
        for (String suite : suites) {
            Bench.check(
                    page.contains(start(suite)) && page.indexOf(END, page.indexOf(start(suite))) >= 0,
                    FILE + " needs the lines " + start(suite) + " and " + END);
        }
    }

    /** Replaces the suite's figures, and draws its first table. */
    public static void record(String suite, List<Table> tables, String conditions) throws IOException {
        Chart chart = tables.get(0).chart();
        String image = "images/performance-" + suite + ".svg";
        Files.writeString(FILE.resolveSibling(image), chart.svg());
        String figures = "\n\n![%s](%s)\n\n%s\nMeasured on %s.\n\n"
                .formatted(
                        chart.title().replace("`", ""),
                        image,
                        tables.stream().map(Table::markdown).collect(Collectors.joining("\n")),
                        conditions);
        String page = Files.readString(FILE);
        int from = page.indexOf(start(suite)) + start(suite).length();
        Files.writeString(FILE, page.substring(0, from) + figures + page.substring(page.indexOf(END, from)));
    }

    private static String start(String suite) {
        return "<!-- suite " + suite + " -->";
    }
}

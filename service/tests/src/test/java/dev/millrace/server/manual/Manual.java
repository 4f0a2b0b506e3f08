package dev.millrace.server.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README and the pages under docs. */
final class Manual {
    static final Path HOME = Path.of(System.getProperty("millrace.home"));

    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```");

    record Example(String page, String text) {
        @Override
        public String toString() {
            return page + ": " + text.lines().findFirst().orElse("");
        }
    }

    private Manual() {}

    static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.walk(HOME.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(HOME.resolve("README.md")),
                            files.filter(file -> file.toString().endsWith(".md"))
                                    .sorted())
                    .toList();
        }
    }

    static List<Example> examples(String language) throws IOException {
        List<Example> examples = new ArrayList<>();
        for (Path page : pages()) {
            BLOCK.matcher(Files.readString(page))
                    .results()
                    .filter(block -> block.group(1).equals(language))
                    .forEach(block ->
                            examples.add(new Example(HOME.relativize(page).toString(), block.group(2))));
        }
        return examples;
    }

    /** A page's first example in a language. */
    static String first(String page, String language) throws IOException {
        return examples(language).stream()
                .filter(example -> example.page().equals("docs/" + page))
                .findFirst()
                .orElseThrow()
                .text();
    }

    /** The text of each of a page's fenced blocks, in any language. */
    static List<String> blocks(Path page) throws IOException {
        return BLOCK.matcher(Files.readString(page))
                .results()
                .map(block -> block.group(2))
                .toList();
    }

    static String prose(Path page) throws IOException {
        return BLOCK.matcher(Files.readString(page)).replaceAll("").replaceAll("`[^`\\n]*]\\([^`\\n]*`", "");
    }
}

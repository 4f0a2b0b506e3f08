package dev.millrace.benchmarks.workloads;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.grok.Grok;
import dev.millrace.grok.GrokRule;
import dev.millrace.grok.regex.Regex;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** A grok parser, and the lines that it is given. */
public record GrokCase(String matchRules, String supportRules, List<String> lines) {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** A file that {@link OurGrok} and {@link JoniGrok} take. */
    public static Path write(Bench bench, List<GrokCase> cases) throws IOException {
        Path file = bench.scratch("grok.json");
        JSON.writeValue(file.toFile(), cases);
        return file;
    }

    static List<GrokCase> read(String file) throws IOException {
        return List.of(JSON.readValue(new File(file), GrokCase[].class));
    }

    static List<String> allLines(List<GrokCase> cases) {
        return cases.stream().flatMap(each -> each.lines.stream()).toList();
    }

    /** For each of {@link #allLines}, what its parser compiles to. */
    static <T> List<T> byLine(List<GrokCase> cases, Function<GrokCase, T> compile) {
        return cases.stream()
                .flatMap(each -> Collections.nCopies(each.lines.size(), compile.apply(each)).stream())
                .toList();
    }

    Regex[] regexes() {
        return Grok.compile(matchRules, supportRules).rules().stream()
                .map(GrokRule::regex)
                .toArray(Regex[]::new);
    }
}

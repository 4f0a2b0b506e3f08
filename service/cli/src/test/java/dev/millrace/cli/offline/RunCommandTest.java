package dev.millrace.cli.offline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunCommandTest {
    @TempDir
    Path folder;

    private Invocation run(String pipeline, String logs, String options) throws IOException {
        List<Object> arguments = new ArrayList<>(List.of(options.split(" ")));
        arguments.addAll(List.of("--pipeline", Files.writeString(folder.resolve("p.yaml"), pipeline)));
        arguments.add(Files.writeString(folder.resolve("in.log"), logs));
        return Invocation.of(RunCommand::new, arguments.toArray());
    }

    @Test
    void printsProcessedLogsOfAnyAge() throws IOException {
        Invocation run =
                run(Invocation.PIPELINE, "WARN job 7\r\n\r\n{\"date\": 0}", "--source jobs --now 2027-01-02T10:00:00Z");

        assertThat(run)
                .isEqualTo(new Invocation(0, """
                {"timestamp":"2027-01-02T10:00:00.000Z","status":"warn","source":"jobs","message":"WARN job 7",\
                "attributes":{"level":"WARN","job":{"id":7}}}
                {"timestamp":"1970-01-01T00:00:00.000Z","status":"info","source":"jobs","attributes":{"date":0}}
                """, "millrace: 1 of 2 logs matched no grok rule of pipeline \"Jobs\"\n"));
    }

    @Test
    void noContainersLogIsCutBetweenChunks() throws IOException {
        String both = Stream.of("P ERROR jo", "F b 7", "F \tat a.B.c(B.java:1)", "F \tat a.B.d(B.java:2)")
                .map(line -> "2027-01-02T10:00:00Z stdout " + line + "\n2027-01-02T10:00:00Z stderr " + line + "\n")
                .collect(Collectors.joining());

        assertThat(run(Invocation.PIPELINE, both.repeat(3_000), "--threads 2")
                        .out()
                        .lines())
                .hasSize(6_000)
                .allMatch(log -> log.contains("ERROR job 7\\n\\tat a.B.c(B.java:1)\\n\\tat a.B.d(B.java:2)\""));
        assertThat(run(Invocation.PIPELINE, both, "--no-join").out().lines()).hasSize(6);
    }

    @Test
    void keepsTheOrderOnManyThreads() throws IOException {
        String logs = IntStream.range(0, 30_000)
                .mapToObj(i -> "INFO job " + i + " " + "x".repeat(80) + "\n")
                .collect(Collectors.joining());

        List<String> lines = run(Invocation.PIPELINE, logs, "--source jobs --threads 4")
                .out()
                .lines()
                .toList();

        assertThat(lines).hasSize(30_000);
        assertThat(IntStream.range(0, 30_000).filter(i -> !lines.get(i).contains("\"id\":" + i + ",")))
                .isEmpty();
    }

    @Test
    void looksRowsUpInACsvTable() throws IOException {
        Path table = Files.writeString(folder.resolve("jobs.csv"), "id,owner\n7,billing\n");
        String lookup =
                "  - {type: lookup-processor, is_enabled: true, source: job.id, target: row, lookup_enrichment_table: jobs}";

        assertThat(run(Invocation.PIPELINE + lookup, "INFO job 7", "--source jobs --table jobs=" + table)
                        .out())
                .contains("\"owner\":\"billing\"");
    }

    @Test
    void readsAFilterInTheUnitsThatItIsGiven() throws IOException {
        String pipeline = """
                {name: Slow, is_enabled: true, filter: {query: "@db.wait:>2s OR @duration:>1ms"}, processors: [
                  {type: string-builder-processor, is_enabled: true, target: speed, template: slow}]}""";
        String logs = "{\"db\":{\"wait\":2001}}\n{\"db\":{\"wait\":3}}\n{\"duration\":2e6}";

        assertThat(run(pipeline, logs, "--unit db.wait=ms").out().lines())
                .extracting(line -> line.contains("slow"))
                .containsExactly(true, false, true);
        assertThat(run(pipeline, logs, "--source app").err()).contains("'@db.wait' has no unit of time");
        assertThat(run(pipeline, logs, "--unit db.wait=euro").err()).contains("must be a unit of time or size");
    }

    @Test
    void saysWhyNothingWasParsed() throws IOException {
        assertThat(run(Invocation.PIPELINE, "a", "--source job").err())
                .contains("no pipeline matched any log; did you mean --source jobs?");
        assertThat(run(Invocation.PIPELINE, "a", "--source jobs").err())
                .contains("no grok rule of pipeline \"Jobs\" matched");
        assertThat(run("name: Off", "a", "--source jobs").err()).contains("pipeline \"Off\" is disabled");
    }

    @Test
    void pipelineOverALimitRunsWithAWarning() throws IOException {
        Invocation run = run(Invocation.PIPELINE, "ERROR job 1", "--source jobs --limit processors_per_pipeline=1");

        assertThat(run.out()).contains("\"status\":\"error\"");
        assertThat(run.err()).contains("a service would refuse this", "limits.processors_per_pipeline");
    }

    @Test
    void countsFlaggedLogsUnlessLimitsAreOff() throws IOException {
        String logs = "INFO job 1 " + "x".repeat(30_000);

        assertThat(run(Invocation.PIPELINE, logs, "--source jobs").err()).contains("1 of 1 logs flagged truncated");
        assertThat(run(Invocation.PIPELINE, logs, "--source jobs --no-limits").out())
                .contains(logs);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--threads 0", "--limit events=1", "--time-zone Mars"})
    void wrongOptionsAreAUsageError(String options) throws IOException {
        assertThat(run(Invocation.PIPELINE, "a", options).status()).isEqualTo(2);
    }
}

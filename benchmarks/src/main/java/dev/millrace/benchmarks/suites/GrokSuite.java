package dev.millrace.benchmarks.suites;

import dev.millrace.benchmarks.harness.Agreement;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Contender;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.benchmarks.harness.Template;
import dev.millrace.benchmarks.workloads.AgentParsing;
import dev.millrace.benchmarks.workloads.GrokCase;
import dev.millrace.benchmarks.workloads.JoniGrok;
import dev.millrace.benchmarks.workloads.OurGrok;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Matching alone, its worst case, and user agents that miss the cache. */
public final class GrokSuite implements Suite {
    private static final Map<String, String> RESULT = Map.of("/result", "/result");

    @Override
    public void run(Bench bench) throws Exception {
        Table table = new Table("Per CPU-second", "Millrace", "Peer", "Millrace is", "Target").charting(1, 2);
        String rule = Format.ACCESS
                .ours()
                .at("/processors/0/grok/match_rules")
                .asText()
                .strip();
        againstJoni(
                bench,
                table,
                "Access logs matched, against Joni",
                List.of(new GrokCase(rule, "", bench.lines())),
                5,
                12);
        Path agents = bench.write(
                "agents.txt",
                bench.lines().stream()
                        .filter(line -> line.endsWith("\""))
                        .map(line -> line.substring(line.lastIndexOf(" \"") + 2, line.length() - 1))
                        .distinct()
                        .limit(1_000)
                        .toList());
        try (Contender ours = new Contender(bench).load(AgentParsing.class, agents, "millrace");
                Contender uap = new Contender(bench).load(AgentParsing.class, agents, "uap-java")) {
            compare(bench, table, "New user agents parsed, against uap-java", ours, uap, 10);
        }
        double millis = nearMissMillis(bench);
        new Table("Worst case", "CPU milliseconds", "Target")
                .row("A 25 KB near miss on 25 `data` fields", millis, Table.atMost(millis, 10, " ms"));
    }

    static void againstJoni(Bench bench, Table table, String work, List<GrokCase> cases, double... targets)
            throws IOException {
        Path file = GrokCase.write(bench, cases);
        try (Contender ours = new Contender(bench).load(OurGrok.class, file);
                Contender joni = new Contender(bench).load(JoniGrok.class, file)) {
            compare(bench, table, work, ours, joni, targets);
        }
    }

    private static void compare(
            Bench bench, Table table, String work, Contender ours, Contender peer, double... targets)
            throws IOException {
        Agreement.check(ours.output(), peer.output(), RESULT);
        Contender.race(bench, table, work, ours, peer, targets);
    }

    /** Every field could end at any of thousands of spaces, and only the last character spoils the match. */
    private static double nearMissMillis(Bench bench) throws IOException {
        String rule = "fields "
                + Template.lines("<<repeat:%{data:field#} >>%{integer:last}", 1, 25)
                        .get(0);
        Path file = GrokCase.write(bench, List.of(new GrokCase(rule, "", List.of("1234 ".repeat(5_000) + "x"))));
        try (Contender ours = new Contender(bench).load(OurGrok.class, file)) {
            Bench.check(Files.readString(ours.output()).contains("NO_MATCH"), "The near miss did not end in NO_MATCH");
            return 1_000 / Contender.race(bench, ours).get(0);
        }
    }
}

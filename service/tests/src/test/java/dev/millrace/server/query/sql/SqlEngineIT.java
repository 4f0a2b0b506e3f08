package dev.millrace.server.query.sql;

import static dev.millrace.server.query.sql.Stored.event;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.StreamType;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.server.testing.Api;
import io.dropwizard.util.DataSize;
import io.dropwizard.util.Duration;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class SqlEngineIT {
    private static final SqlEngine ENGINE = new Stored().engine(Duration.minutes(2), DataSize.mebibytes(64));

    private final Stored stored = new Stored();

    @AfterAll
    static void stop() {
        ENGINE.close();
    }

    @Test
    void streamsAHalfOpenWindowInADeterministicOrder() throws IOException {
        stored.add(
                StreamType.LOGS,
                "main",
                List.of(
                        event(0, "b", "{\"n\":1}"),
                        event(Stored.HOUR - 1, "a", "{}"),
                        event(Stored.HOUR, "late", "{}")));
        List<Tree> rows = new ArrayList<>();
        ENGINE.run(
                stored.query("SELECT service, attributes.n, timestamp FROM logs; -- all", true),
                ReadMemory.unlimited(),
                rows::add,
                indexes -> {});
        assertThat(rows)
                .map(Tree::toString)
                .containsExactly(
                        "{\"service\":\"a\",\"timestamp\":\"2026-03-01T12:59:59.999Z\"}",
                        "{\"service\":\"b\",\"n\":1,\"timestamp\":\"2026-03-01T12:00:00.000Z\"}");
    }

    @Test
    void validatesWithoutRunning() throws IOException {
        SqlScope scope = stored.query("", false).scope();
        assertThat(ENGINE.validate(
                        scope,
                        "SELECT histogram(_timestamp) AS _timestamp, error('run')::INT AS n FROM logs",
                        ReadMemory.unlimited()))
                .containsExactly(
                        new SqlColumn("_timestamp", "TIMESTAMP WITH TIME ZONE"), new SqlColumn("n", "INTEGER"));
        assertThatThrownBy(() -> ENGINE.validate(scope, "SELECT nope FROM logs", ReadMemory.unlimited()))
                .hasMessageStartingWith("line 1, column 8");
    }

    @Test
    void pagesThroughGroupsAndDocumentsOfSeveralShards() throws IOException {
        stored.add(
                StreamType.LOGS,
                "main",
                IntStream.range(0, 5_500).mapToObj(i -> event(i, "s" + i, "{}")).toList());
        assertThat(stored.rows(ENGINE, "SELECT count(DISTINCT timestamp) AS t, count(*) AS n FROM logs", true))
                .containsExactly("{\"t\":5500,\"n\":5500}");
        assertThat(stored.rows(ENGINE, "SELECT count(DISTINCT service) AS s, count(*) AS n FROM logs", true))
                .containsExactly("{\"s\":5500,\"n\":5500}");
        assertThat(stored.rows(
                        ENGINE,
                        "SELECT count(DISTINCT (service, date_trunc('second', timestamp))) AS n FROM logs",
                        true))
                .containsExactly("{\"n\":5500}");
        assertThat(stored.rows(ENGINE, "SELECT count(DISTINCT id) AS i, count(*) AS n FROM logs", true))
                .containsExactly("{\"i\":5500,\"n\":5500}");
        JsonNode searches = stored.openSearch
                .request("GET", "/millrace-" + stored.api.organization() + "-*/_stats/search", null)
                .at("/_all/total/search");
        assertThat(searches.path("point_in_time_total").asInt()).isPositive();
        assertThat(searches.path("point_in_time_current").asInt(-1)).isZero();
    }

    @Test
    void readsLargeLogsThatFollowSmallOnes() throws IOException {
        String large = "{\"text\":\"" + "x".repeat(20_000) + "\"}";
        stored.add(
                StreamType.LOGS,
                "main",
                IntStream.range(0, 550)
                        .mapToObj(i -> event(i, "s", i < 200 ? "{}" : large))
                        .toList());
        List<Tree> rows = new ArrayList<>();
        ENGINE.run(
                stored.query("SELECT sum(length(attributes->>'text')) AS n FROM logs", true),
                ReadMemory.unlimited(),
                rows::add,
                indexes -> {});
        assertThat(rows).map(Tree::toString).containsExactly("{\"n\":7000000}");
    }

    @Test
    void failsIfAShardIsAway() throws IOException {
        stored.add(StreamType.LOGS, "main", List.of(event(0, "s", "{}")));
        String unassigned = "/millrace-" + stored.api.organization() + "-logs-audit.2999-01-01.v1";
        stored.openSearch.request(
                "PUT",
                unassigned + "?wait_for_active_shards=0",
                Api.json("{\"settings\":{\"routing.allocation.require._name\":\"none\"}}"));
        try {
            assertThatThrownBy(() -> stored.rows(ENGINE, "SELECT count(*) FROM logs", true))
                    .isInstanceOf(IOException.class);
        } finally {
            stored.openSearch.request("DELETE", unassigned, null);
        }
    }

    @Test
    void givesNoRowOfAQueryThatFailsLate() {
        AtomicLong given = new AtomicLong();
        String sql =
                "SELECT repeat('x', 1000) || range, CASE WHEN range = 40000 THEN error('late') END FROM range(50000)";
        assertThatThrownBy(() -> ENGINE.run(
                        stored.query(sql, false),
                        ReadMemory.unlimited(),
                        row -> given.incrementAndGet(),
                        indexes -> {}))
                .isInstanceOf(SqlException.class)
                .hasMessageContaining("late");
        assertThat(given).hasValue(0);
    }

    @Test
    void spillsWhatItCanAndStopsAtItsMemory() throws IOException {
        assertThat(stored.rows(
                        ENGINE, "SELECT count(*) AS n FROM (SELECT DISTINCT hash(range) FROM range(4000000))", true))
                .containsExactly("{\"n\":4000000}");
        for (String sql : List.of(
                "SELECT len(list(range)) FROM range(1000000000)",
                "SELECT length(repeat('x', 900000000 + range)) FROM range(2)")) {
            assertThatThrownBy(() -> stored.rows(ENGINE, sql, true))
                    .hasMessageContaining("limit of 64 mebibytes of memory");
        }
        assertThat(stored.rows(ENGINE, "SELECT 1 AS n", true)).containsExactly("{\"n\":1}");
    }

    @Test
    void stopsAtItsTime() {
        try (SqlEngine hasty = stored.engine(Duration.seconds(2), DataSize.mebibytes(64))) {
            assertThatThrownBy(() -> stored.rows(hasty, "SELECT sum(hash(range)) FROM range(1000000000000)", true))
                    .isInstanceOfSatisfying(
                            SqlException.class, e -> assertThat(e.kind()).isEqualTo(SqlException.Kind.OVER_LIMIT))
                    .hasMessageContaining("limit of 2 seconds");
        }
    }
}

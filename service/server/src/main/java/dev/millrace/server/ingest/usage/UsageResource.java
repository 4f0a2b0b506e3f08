package dev.millrace.server.ingest.usage;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.millrace.dates.IsoDates;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Envelope;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.ingest.loss.Loss;
import dev.millrace.server.ingest.loss.Losses;
import dev.millrace.server.platform.http.ApiException;
import io.dropwizard.auth.Auth;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** What became of an organization's recent logs, on all nodes together. */
@Path("/api/v2/logs/usage")
@Produces(MediaType.APPLICATION_JSON)
public record UsageResource(UsageCounter store, Losses losses, QuotaReport quotas, Clock clock) {
    private static final int MAX_POINTS = 240;

    /** The logs received from {@code time} until the next point, by fate. */
    public record Point(
            String time,
            Map<String, Long> logs,
            @JsonProperty("longest_delay_ms") long longestDelay) {}

    /** @param indexes the logs of the whole range, by index and fate */
    public record Report(
            @JsonProperty("step_minutes") long stepMinutes,
            List<Point> points,
            Map<String, Map<String, Long>> indexes,
            @JsonProperty("lag_records") long lag,
            @JsonProperty("endangered_records") long endangered,
            List<Loss> lost,
            List<QuotaStatus> quotas) {}

    @GET
    @Requires(Permission.LOGS_READ_CONFIG)
    public Map<String, Object> get(@Auth Caller caller, @QueryParam("minutes") @DefaultValue("60") int minutes) {
        if (minutes < 1 || minutes > Usage.KEPT.toMinutes()) {
            throw ApiException.badRequest("minutes must be from 1 to " + Usage.KEPT.toMinutes());
        }
        Duration step = Duration.ofMinutes((minutes + MAX_POINTS - 1) / MAX_POINTS);
        long now = clock.millis();
        long earliest = now - Duration.ofMinutes(minutes).toMillis();
        long from = earliest - earliest % step.toMillis();
        Map<Long, List<UsageCounter.Row>> byTime = new HashMap<>();
        Map<String, Map<String, Long>> byIndex = new TreeMap<>();
        for (UsageCounter.Row row : store.ofAllNodes(caller.organization(), from, step)) {
            if (!row.fate().equals(UsageCounter.FROM_FLOWS) && !row.fate().equals(UsageCounter.RESTORED)) {
                byTime.computeIfAbsent(row.time(), time -> new ArrayList<>()).add(row);
            }
            if (!row.index().isEmpty()) {
                byIndex.computeIfAbsent(row.index(), index -> new TreeMap<>()).merge(row.fate(), row.logs(), Long::sum);
            }
        }
        List<Point> points = LongStream.iterate(from, time -> time <= now, time -> time + step.toMillis())
                .mapToObj(time -> point(time, byTime.getOrDefault(time, List.of())))
                .toList();
        String organization = caller.organization();
        return Envelope.of(new Report(
                step.toMinutes(),
                points,
                byIndex,
                losses.lag(organization),
                losses.endangered(organization),
                losses.of(organization),
                quotas.of(organization)));
    }

    private static Point point(long time, List<UsageCounter.Row> rows) {
        return new Point(
                IsoDates.format(time),
                rows.stream()
                        .collect(Collectors.toMap(
                                UsageCounter.Row::fate, UsageCounter.Row::logs, Long::sum, TreeMap::new)),
                rows.stream().mapToLong(UsageCounter.Row::longestDelay).max().orElse(0));
    }
}

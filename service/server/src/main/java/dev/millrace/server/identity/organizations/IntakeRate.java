package dev.millrace.server.identity.organizations;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.rules.definition.Definition;
import java.util.Optional;
import org.jdbi.v3.core.mapper.PropagateNull;

/** How much an organization may send, in bytes after inflating. */
public record IntakeRate(@PropagateNull long bytesPerSecond, long burstBytes) {
    // A token bucket refills at most one token a nanosecond.
    private static final long MAX_RATE = 1_000_000_000;
    private static final long MAX_BURST = 1_000 * MAX_RATE;
    private static final int DEFAULT_BURST_SECONDS = 10;

    /** Empty for no limit. */
    public static Optional<IntakeRate> read(JsonNode body) {
        Definition given = Definition.of(body).refuseUnknownKeys();
        boolean hasBurst = given.has("burst_bytes");
        if (!given.has("bytes_per_second") && !hasBurst) {
            given.finish();
            return Optional.empty();
        }
        long rate = within(given, "bytes_per_second", MAX_RATE);
        long burst = hasBurst ? within(given, "burst_bytes", MAX_BURST) : rate * DEFAULT_BURST_SECONDS;
        given.finish();
        return Optional.of(new IntakeRate(rate, burst));
    }

    IntakeRate sharedAmong(int nodes) {
        return new IntakeRate(Math.max(1, bytesPerSecond / nodes), Math.max(1, burstBytes / nodes));
    }

    private static long within(Definition given, String key, long most) {
        long value = given.integer(key);
        if (value < 1 || value > most) {
            given.problem(key, "must be from 1 to " + most);
        }
        return value;
    }
}

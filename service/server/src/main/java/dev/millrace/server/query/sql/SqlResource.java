package dev.millrace.server.query.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.rules.definition.Definition;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.platform.database.StoredJson;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.query.reading.ReadRequest;
import dev.millrace.server.query.reading.ReplyBuffer;
import dev.millrace.server.query.search.SearchTimes;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.eclipse.jetty.http.HttpStatus;
import org.glassfish.jersey.server.ManagedAsync;

/** Ad hoc SQL. A result is held until it is whole, so that a failure is never a short answer. */
@Path("/api/v2/logs/query")
@Produces(MediaType.APPLICATION_JSON)
public record SqlResource(SqlEngine engine, int maxRows, Clock clock) {
    private static final int MAX_MEGABYTES = 32;

    @POST
    @Requires(value = Permission.LOGS_READ_DATA, confinable = true)
    @ManagedAsync
    public StreamingOutput query(@Auth Caller caller, @Context ReadRequest reading, @NotNull ObjectNode body)
            throws IOException {
        SqlQuery query = read(caller, body);
        Result result = new Result(reading.buffer());
        try {
            return result.withColumns(engine.execute(query, true, maxRows + 1L, reading.memory(), result));
        } catch (SqlException e) {
            String message = requireNonNull(e.getMessage());
            throw switch (e.kind()) {
                case INVALID, OVER_LIMIT -> ApiException.badRequest(message);
                case FORBIDDEN -> new ApiException(HttpStatus.FORBIDDEN_403, message);
                case BUSY -> ApiException.tooMany(message, Duration.ofSeconds(1));
            };
        }
    }

    /** As in a search, the range includes its end. */
    private SqlQuery read(Caller caller, ObjectNode body) {
        Definition given = Definition.of(body).refuseUnknownKeys();
        SearchTimes times = new SearchTimes(clock.instant(), ZoneOffset.UTC);
        String sql = given.nonBlankText("sql");
        long from = time(given, "from", "now-15m", times::start);
        long to = time(given, "to", "now", times::end);
        if (from > to && to >= 0) {
            given.problem("from", Instant.ofEpochMilli(from) + " is after to, " + Instant.ofEpochMilli(to));
        }
        given.finish();
        return new SqlQuery(SqlScope.of(caller), sql, from, to + 1, false);
    }

    private static long time(Definition given, String key, String fallback, ToLongFunction<String> reader) {
        try {
            return reader.applyAsLong(given.text(key, fallback));
        } catch (IllegalArgumentException e) {
            given.problem(key, String.valueOf(e.getMessage()));
            return -1;
        }
    }

    private final class Result implements Consumer<byte[]> {
        private final ReplyBuffer buffer;
        private int rows;

        Result(ReplyBuffer buffer) {
            this.buffer = buffer;
        }

        @Override
        public void accept(byte[] row) {
            try {
                if (rows++ > 0) {
                    buffer.write(',');
                }
                buffer.write(row);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            if (rows > maxRows || buffer.size() > MAX_MEGABYTES << 20) {
                String limit = rows > maxRows ? maxRows + " rows (sql.rows)" : MAX_MEGABYTES + " MB";
                throw new SqlException(
                        SqlException.Kind.OVER_LIMIT,
                        "The result is over the limit of " + limit
                                + ". Add a LIMIT, aggregate, or shorten the time range");
            }
        }

        StreamingOutput withColumns(List<SqlColumn> columns) {
            return out -> {
                out.write(("{\"columns\":" + StoredJson.write(columns) + ",\"rows\":[").getBytes(UTF_8));
                buffer.copyTo(out);
                out.write("]}".getBytes(UTF_8));
            };
        }
    }
}

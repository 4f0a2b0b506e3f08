package dev.millrace.server.rules.tables;

import com.fasterxml.jackson.databind.util.RawValue;
import com.google.common.io.ByteStreams;
import dev.millrace.dates.IsoDates;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.rules.table.CsvTables;
import dev.millrace.rules.table.InvalidTableException;
import dev.millrace.rules.table.ReferenceTable;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Envelope;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Reach;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.http.IfMatch;
import dev.millrace.server.platform.http.Tagged;
import dev.millrace.server.platform.http.TaggedItems;
import dev.millrace.server.rules.LookupReach;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.userflows.References;
import dev.millrace.server.rules.userflows.TableRights;
import io.dropwizard.auth.Auth;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Reference tables, which lookup processors join logs to. */
@Path("/api/v2/logs/config/reference-tables")
@Produces(MediaType.APPLICATION_JSON)
public final class TablesResource {

    private static final long UPLOAD_LIMIT = Math.min(TableRoom.TOTAL_BYTES / 2, 1 << 30);
    private static final String MORE_HEAP = "; a larger heap (-Xmx) raises it";

    private final LoadedTables tables;
    private final RuleBook rules;
    private final Clock clock;
    private final Semaphore uploads = new Semaphore(1, true);

    public TablesResource(LoadedTables tables, RuleBook rules, Clock clock) {
        this.tables = tables;
        this.rules = rules;
        this.clock = clock;
    }

    @GET
    @Requires(value = Permission.LOGS_READ_CONFIG, confinable = true)
    @TaggedItems
    public Map<String, Object> list(@Auth Caller caller) {
        Reach reach = caller.reach(Permission.LOGS_READ_DATA);
        return Envelope.of(headersOf(caller)
                .filter(header -> LookupReach.covers(reach, header.indexes()))
                .map(TablesResource::view)
                .toList());
    }

    @GET
    @Path("{table_name}")
    @Requires(value = Permission.LOGS_READ_CONFIG, confinable = true)
    @Tagged
    public Map<String, Object> get(@Auth Caller caller, @PathParam("table_name") String name) {
        return Envelope.of(view(existing(caller, name)));
    }

    @GET
    @Path("{table_name}/rows")
    @Requires(value = Permission.LOGS_READ_CONFIG, confinable = true)
    public Map<String, Object> rows(
            @Auth Caller caller, @PathParam("table_name") String name, @QueryParam("key") List<String> keys) {
        existing(caller, name);
        ReferenceTable table = Optional.ofNullable(
                        tables.of(caller.organization()).apply(name))
                .orElseThrow(TablesResource::noSuchTable);
        // The table may have been replaced since its header was read.
        TableRights.require(caller, name, table.indexes());
        Stream<String> wanted = keys.isEmpty()
                ? table.rows().limit(100).map(row -> row.get(table.columns().indexOf(table.primaryKey())))
                : keys.stream();
        return Envelope.of(wanted.map(table::row)
                .filter(Objects::nonNull)
                .map(row -> new RawValue(JsonWriter.toText(row)))
                .toList());
    }

    @PUT
    @Path("{table_name}")
    @Requires(Permission.LOGS_WRITE_PIPELINES)
    @Tagged
    public Map<String, Object> upload(
            @Auth Caller caller,
            @BeanParam IfMatch expected,
            @PathParam("table_name") String name,
            @QueryParam("primary_key") @Nullable String primaryKey,
            InputStream csv)
            throws IOException, InterruptedException {
        if (!ReferenceTable.isName(name)) {
            throw ApiException.badRequest("table_name " + ReferenceTable.NAME_RULE);
        }
        // On disk until it is whole, so that a slow sender keeps no other upload waiting.
        java.nio.file.Path received = Files.createTempFile("millrace-table-", "");
        try {
            try (OutputStream out = Files.newOutputStream(received)) {
                if (ByteStreams.limit(csv, UPLOAD_LIMIT + 1).transferTo(out) > UPLOAD_LIMIT) {
                    throw new ApiException(
                            HttpStatus.PAYLOAD_TOO_LARGE_413,
                            "The file is over the limit of " + UPLOAD_LIMIT + " bytes" + MORE_HEAP);
                }
            }
            return save(caller, name, expected, received, primaryKey);
        } finally {
            Files.delete(received);
        }
    }

    @DELETE
    @Path("{table_name}")
    @Requires(Permission.LOGS_WRITE_PIPELINES)
    public void delete(@Auth Caller caller, @BeanParam IfMatch expected, @PathParam("table_name") String name) {
        tables.delete(caller.organization(), existing(caller, name).name(), old -> {
            expected.require(view(old.orElseThrow(TablesResource::noSuchTable)));
            References.requireUnused(rules.latest(caller.organization()), name);
        });
        rules.advance(caller.organization(), caller.name(), "Deleted reference table " + name);
    }

    private Map<String, Object> save(
            Caller caller, String name, IfMatch expected, java.nio.file.Path csv, @Nullable String primaryKey)
            throws IOException, InterruptedException {
        if (!uploads.tryAcquire(1, TimeUnit.MINUTES)) {
            throw ApiException.unavailable("Another table is being uploaded; try again");
        }
        try {
            ReferenceTable table = read(Files.readAllBytes(csv), primaryKey);
            requireRoom(caller, name, table);
            TableStore.Header header = tables.save(caller.organization(), name, table, clock.millis(), old -> {
                old.ifPresent(replaced -> TableRights.require(caller, name, replaced.indexes()));
                expected.requireIfPresent(old.map(TablesResource::view));
            });
            rules.advance(caller.organization(), caller.name(), TableHistory.UPLOADED + name);
            return Envelope.of(view(header));
        } finally {
            uploads.release();
        }
    }

    private static ReferenceTable read(byte[] upload, @Nullable String primaryKey) {
        try {
            return CsvTables.read(upload, primaryKey);
        } catch (InvalidTableException e) {
            throw new ApiException(HttpStatus.BAD_REQUEST_400, "Invalid table", e.faults());
        }
    }

    private void requireRoom(Caller caller, String name, ReferenceTable table) {
        long room = tables.roomFor(caller.organization(), name);
        if (table.memoryBytes() > room) {
            throw new ApiException(
                    HttpStatus.PAYLOAD_TOO_LARGE_413,
                    "This table takes " + table.memoryBytes()
                            + " bytes in memory, over the organization's remaining limit of " + room + MORE_HEAP);
        }
    }

    private Stream<TableStore.Header> headersOf(Caller caller) {
        return tables.headersOf(caller.organization()).stream();
    }

    private TableStore.Header existing(Caller caller, String name) {
        TableStore.Header found = headersOf(caller)
                .filter(header -> header.name().equals(name))
                .findFirst()
                .orElseThrow(TablesResource::noSuchTable);
        TableRights.require(caller, name, found.indexes());
        return found;
    }

    private static ApiException noSuchTable() {
        return ApiException.notFound("No such reference table");
    }

    private static Map<String, Object> view(TableStore.Header header) {
        return Map.of(
                "id",
                header.name(),
                "type",
                "reference_table",
                "attributes",
                Map.of(
                        "columns",
                        header.layout().columns(),
                        "primary_key",
                        header.layout().primaryKey(),
                        "row_count",
                        header.rows(),
                        "made_from",
                        new TreeSet<>(header.indexes()),
                        "updated_at",
                        IsoDates.format(header.updatedAt())));
    }
}

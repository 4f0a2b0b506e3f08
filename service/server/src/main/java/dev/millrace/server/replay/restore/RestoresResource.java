package dev.millrace.server.replay.restore;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.processor.FilterQueries;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.identity.organizations.Accounts;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.query.search.SearchTimes;
import dev.millrace.server.routing.archives.Archives;
import dev.millrace.server.routing.archives.Archives.Archive;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.Setting;
import dev.millrace.server.rules.indexes.Indexes;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.eclipse.jetty.http.HttpStatus;

/** Jobs that read logs from an archive into an index. */
@Path("/api/v2/logs/restores")
@Produces(MediaType.APPLICATION_JSON)
public record RestoresResource(
        RestoreStore restores, RuleBook rules, Setting<Archives> archives, Accounts accounts, Clock clock) {

    @POST
    @Requires(Permission.LOGS_WRITE_HISTORICAL_VIEW)
    public Response start(@Auth Caller caller, @NotNull JsonNode request) {
        Predicate<Set<String>> isAmong = membership(caller);
        ActiveRules latest = rules.latest(caller.organization());
        Definition given = Definition.of(request, latest.requestFilters()).refuseUnknownKeys();
        Optional<Archive> named = latest.get(archives).withId(given.text("archive_id"));
        if (named.isEmpty()) {
            given.problem("archive_id", "is no archive's id");
        }
        String index = given.text("index");
        if (latest.get(Indexes.SETTING).named(index).isEmpty()) {
            given.problem("index", "is no index's name");
        }
        String query = given.text("query", "");
        FilterQueries.parse(query, given, "query");
        SearchTimes times = new SearchTimes(clock.instant(), ZoneOffset.UTC);
        long from = time(given, "from", times::start, Long.MIN_VALUE);
        long to = time(given, "to", times::end, Long.MAX_VALUE);
        if (from > to) {
            given.problem("from", "is later than to");
        }
        given.finish();

        Archive archive = named.orElseThrow();
        if (!isAmong.test(archive.readers())) {
            throw new ApiException(
                    HttpStatus.FORBIDDEN_403, "Forbidden: none of your roles is a reader of this archive");
        }
        Restore.Order order = new Restore.Order(
                archive.id(), archive.bucket().location(), archive.readers(), query, from, to, index, caller.name());
        Restore restore = accounts.audit().change(caller.organization(), () -> {
            Restore added = restores.add(caller.organization(), order);
            accounts.audit()
                    .record(
                            caller,
                            "restore.started",
                            added.id(),
                            "Started a restore from the archive " + archive.id() + " into the index " + index);
            return added;
        });
        return Response.accepted(Map.of("data", RestoreView.of(restore))).build();
    }

    @GET
    @Requires(Permission.LOGS_WRITE_HISTORICAL_VIEW)
    public Map<String, Object> list(@Auth Caller caller) {
        return Map.of(
                "data",
                restores.newestOf(caller.organization()).stream()
                        .filter(visibleTo(caller))
                        .map(RestoreView::of)
                        .toList());
    }

    @GET
    @Path("{restore_id}")
    @Requires(Permission.LOGS_WRITE_HISTORICAL_VIEW)
    public Map<String, Object> get(@Auth Caller caller, @PathParam("restore_id") String id) {
        return Map.of("data", RestoreView.of(existing(caller, id)));
    }

    @POST
    @Path("{restore_id}/cancel")
    @Requires(Permission.LOGS_WRITE_HISTORICAL_VIEW)
    public Map<String, Object> cancel(@Auth Caller caller, @PathParam("restore_id") String id) {
        Restore restore = existing(caller, id);
        if (!restore.isFinished()) {
            accounts.audit().run(caller.organization(), () -> {
                restores.cancel(restore);
                accounts.audit()
                        .record(
                                caller,
                                "restore.cancelled",
                                id,
                                "Cancelled a restore into the index "
                                        + restore.order().index());
            });
        }
        return get(caller, id);
    }

    private Restore existing(Caller caller, String id) {
        Predicate<Restore> visible = visibleTo(caller);
        return Optional.of(id)
                .filter(text -> text.matches("[0-9a-f-]{36}"))
                .flatMap(text -> restores.find(caller.organization(), text))
                .filter(visible)
                .orElseThrow(() -> ApiException.notFound("No such restore"));
    }

    /** A restore's counts say how many of the archive's logs match its query. */
    private Predicate<Restore> visibleTo(Caller caller) {
        Predicate<Set<String>> isAmong = membership(caller);
        Archives present = rules.latest(caller.organization()).get(archives);
        return restore -> isAmong.test(present.withId(restore.order().archive())
                .map(Archive::readers)
                .orElse(restore.order().readers()));
    }

    /** Says whether the caller is among some readers. An archive has the logs of every index, so all must be open to them. */
    private Predicate<Set<String>> membership(Caller caller) {
        caller.requireUnconfined(Permission.LOGS_READ_DATA);
        caller.requireUnconfined(Permission.LOGS_READ_ARCHIVES);
        Set<String> own = caller.user() == null
                ? Set.of()
                : accounts.roles().memberships(caller.organization()).get(caller.user());
        return readers -> readers.isEmpty() || !Collections.disjoint(readers, own);
    }

    private static long time(Definition given, String key, Function<String, Long> reader, long fallback) {
        if (!given.has(key)) {
            given.problem(key, "is required");
        }
        return given.read(
                key,
                json -> {
                    try {
                        return reader.apply(json.asText());
                    } catch (IllegalArgumentException e) {
                        throw new InvalidDefinitionException("", String.valueOf(e.getMessage()));
                    }
                },
                fallback);
    }
}

package dev.millrace.server.rejects;

import dev.millrace.connectors.opensearch.rejects.RejectReason;
import dev.millrace.connectors.opensearch.rejects.RejectSearch;
import dev.millrace.server.access.Caller;
import dev.millrace.server.access.Permission;
import dev.millrace.server.access.Requires;
import dev.millrace.server.api.ApiException;
import io.dropwizard.auth.Auth;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The logs that were not indexed whole. */
@Path("/api/v2/logs/rejects")
@Produces(MediaType.APPLICATION_JSON)
public final class RejectsResource {
    private static final int MAX_PAGE = 1000;

    private final RejectSearch search;

    public RejectsResource(RejectSearch search) {
        this.search = search;
    }

    @GET
    @Requires(Permission.LOGS_READ_REJECTS)
    public Map<String, Object> list(
            @Auth Caller caller,
            @QueryParam("filter[reason]") @DefaultValue("") String reasons,
            @QueryParam("page[limit]") @DefaultValue("100") int limit,
            @QueryParam("page[cursor]") @Nullable String cursor)
            throws IOException {
        if (limit < 1 || limit > MAX_PAGE) {
            throw ApiException.badRequest("page[limit] must be from 1 to " + MAX_PAGE);
        }
        RejectSearch.Selection selection =
                new RejectSearch.Selection(caller.organization(), reasons(reasons), List.of(), 0, Long.MAX_VALUE);
        RejectSearch.Page page = search.page(selection, limit, position(cursor));
        RejectSearch.Position next = page.next();
        return Map.of(
                "data",
                page.rejects().stream().map(RejectView::of).toList(),
                "meta",
                next == null ? Map.of() : Map.of("page", Map.of("after", next.receivedAt() + "." + next.id())));
    }

    private static List<RejectReason> reasons(String labels) {
        return Arrays.stream(labels.split(","))
                .filter(label -> !label.isEmpty())
                .map(label -> RejectReason.ofLabel(label)
                        .orElseThrow(() -> ApiException.badRequest("filter[reason] must be among "
                                + Arrays.stream(RejectReason.values())
                                        .map(RejectReason::label)
                                        .toList())))
                .toList();
    }

    private static RejectSearch.@Nullable Position position(@Nullable String cursor) {
        if (cursor == null || cursor.isEmpty()) {
            return null;
        }
        if (!cursor.matches("\\d{1,18}\\.[\\w-]+")) {
            throw ApiException.badRequest("page[cursor] must be the meta.page.after of an earlier reply");
        }
        int dot = cursor.indexOf('.');
        return new RejectSearch.Position(Long.parseLong(cursor.substring(0, dot)), cursor.substring(dot + 1));
    }
}

package dev.millrace.server.rules.indexes;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.millrace.logs.routing.Index;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.http.IfMatch;
import dev.millrace.server.platform.http.Tagged;
import dev.millrace.server.rules.RuleBook;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The order in which a log is offered to the indexes. */
@Path("/api/v1/logs/config/index-order")
@Tagged
@Produces(MediaType.APPLICATION_JSON)
public record IndexOrderResource(RuleBook rules) {
    /** Every index's name, once. */
    public record Order(
            @JsonProperty("index_names") @Nullable List<String> names) {}

    @GET
    @Requires(Permission.LOGS_READ_CONFIG)
    public Order get(@Auth Caller caller) {
        return new Order(namesOf(rules.latest(caller.organization()).get(Indexes.SETTING)));
    }

    @PUT
    @Requires(Permission.LOGS_MODIFY_INDEXES)
    public Order replace(@Auth Caller caller, @BeanParam IfMatch expected, @NotNull Order order) {
        List<String> names = order.names();
        return new Order(namesOf(Indexes.change(rules, caller, "Reordered the indexes", indexes -> {
            expected.require(new Order(namesOf(indexes)));
            if (names == null || names.size() != indexes.all().size() || !names.containsAll(namesOf(indexes))) {
                throw ApiException.badRequest("index_names must list each of " + namesOf(indexes) + " once");
            }
            return new Indexes(
                    names.stream().flatMap(name -> indexes.named(name).stream()).toList(),
                    indexes.deleted(),
                    indexes.usesFlex());
        })));
    }

    private static List<String> namesOf(Indexes indexes) {
        return indexes.all().stream().map(Index::name).toList();
    }
}

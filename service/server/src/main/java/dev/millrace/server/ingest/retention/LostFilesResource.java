package dev.millrace.server.ingest.retention;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.flex.DamagedFiles;
import dev.millrace.connectors.flex.files.FlexFile;
import dev.millrace.dates.IsoDates;
import dev.millrace.rules.definition.Definition;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.identity.organizations.Accounts;
import dev.millrace.server.identity.organizations.Organization;
import dev.millrace.server.platform.http.ApiException;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.util.Map;

/** Lets the operator give up a Flex file that cannot be restored. */
@Path("/api/v1/org/{public_id}/lost-flex-files")
@Produces(MediaType.APPLICATION_JSON)
public record LostFilesResource(DamagedFiles files, Accounts accounts) {
    @POST
    @Requires(Permission.ORG_MANAGEMENT)
    public Map<String, Object> giveUp(@Auth Caller caller, @PathParam("public_id") String id, @NotNull JsonNode body)
            throws IOException {
        Organization organization = accounts.organizations().existing(id);
        Definition given = Definition.of(body).refuseUnknownKeys();
        String name = given.text("name");
        given.finish();
        FlexFile file =
                files.live(id, name).orElseThrow(() -> ApiException.notFound("The organization has no such Flex file"));
        if (!files.isDamaged(file)) {
            throw ApiException.badRequest("This file is whole, so it is not given up");
        }
        if (!files.giveUp(file)) {
            throw ApiException.unavailable("The file was changed meanwhile. Ask again");
        }

        String from = IsoDates.format(file.contents().firstTime());
        String to = IsoDates.format(file.contents().lastTime());
        String summary = "Gave up the Flex file " + name + ", with " + file.logs() + " logs from " + from + " to " + to;
        accounts.recordOfOperator(caller, organization, "organization.flex_file_lost", summary);
        return Map.of("name", name, "logs", file.logs(), "from", from, "to", to);
    }
}

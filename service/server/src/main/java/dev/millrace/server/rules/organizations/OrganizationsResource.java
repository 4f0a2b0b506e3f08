package dev.millrace.server.rules.organizations;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.limits.Limits;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Envelope;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.identity.organizations.Accounts;
import dev.millrace.server.identity.organizations.IntakeRate;
import dev.millrace.server.identity.organizations.IntakeRates;
import dev.millrace.server.identity.organizations.Organization;
import dev.millrace.server.identity.organizations.OrganizationSetup;
import dev.millrace.server.identity.users.User;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.http.IfMatch;
import dev.millrace.server.platform.http.Tagged;
import dev.millrace.server.platform.http.TaggedItems;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.RuleStore;
import dev.millrace.server.rules.Setting;
import io.dropwizard.auth.Auth;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Map;
import java.util.Optional;

/** What the operator does to organizations. None of it shows their logs or rules. */
@Path("/api/v1/org")
@Produces(MediaType.APPLICATION_JSON)
public record OrganizationsResource(Accounts accounts, RuleBook rules, IntakeRates rates, Runnable requireRoom) {
    @GET
    @Requires(Permission.ORG_MANAGEMENT)
    @TaggedItems
    public Map<String, Object> list() {
        return Map.of(
                "orgs",
                accounts.organizations().all().stream()
                        .map(OrganizationsResource::view)
                        .toList());
    }

    @POST
    @Requires(Permission.ORG_MANAGEMENT)
    public ObjectNode create(@Auth Caller caller, @NotNull JsonNode body) {
        String name = name(body);
        requireRoom.run();
        OrganizationSetup.AdminKeys admission = accounts.audit().change(caller.organization(), () -> {
            OrganizationSetup.AdminKeys founded = new OrganizationSetup(accounts).create(name);
            accounts.audit()
                    .record(
                            caller,
                            "organization.created",
                            founded.admin().organization(),
                            "Created organization " + name);
            return founded;
        });
        User admin = admission.admin();
        // Its rules are loaded now, so that it counts when the next one asks for room.
        rules.latest(admin.organization());
        ObjectNode reply = JsonNodeFactory.instance.objectNode();
        reply.set("org", view(accounts.organizations().existing(admin.organization())));
        reply.putObject("api_key").put("name", OrganizationSetup.FIRST_KEY).put("key", admission.apiKey());
        reply.putObject("application_key")
                .put("name", OrganizationSetup.FIRST_KEY)
                .put("hash", admission.applicationKey())
                .put("owner", admin.email());
        reply.putObject("user")
                .put("id", admin.id())
                .put("email", admin.email())
                .put("handle", admin.email())
                .put("name", admin.name());
        return reply;
    }

    @GET
    @Path("{public_id}")
    @Requires(Permission.ORG_MANAGEMENT)
    @Tagged
    public Map<String, Object> get(@PathParam("public_id") String id) {
        return Map.of("org", view(accounts.organizations().existing(id)));
    }

    @PUT
    @Path("{public_id}")
    @Requires(Permission.ORG_MANAGEMENT)
    @Tagged
    public Map<String, Object> rename(
            @Auth Caller caller,
            @BeanParam IfMatch expected,
            @PathParam("public_id") String id,
            @NotNull JsonNode body) {
        String name = name(body);
        change(caller, id, "organization.renamed", "the name " + name, () -> {
            expected.require(get(id));
            accounts.organizations().rename(id, name);
        });
        return get(id);
    }

    @GET
    @Path("{public_id}/limits")
    @Requires(Permission.ORG_MANAGEMENT)
    @Tagged
    public Map<String, Object> limits(@PathParam("public_id") String id) {
        return limitsOf(rules.latest(accounts.organizations().existing(id).id()));
    }

    private static Map<String, Object> limitsOf(ActiveRules latest) {
        return Map.of("overrides", latest.get(Setting.LIMIT_OVERRIDES), "limits", latest.limits());
    }

    @PUT
    @Path("{public_id}/limits")
    @Requires(Permission.ORG_MANAGEMENT)
    @Tagged
    public Map<String, Object> replaceLimits(
            @Auth Caller caller,
            @BeanParam IfMatch expected,
            @PathParam("public_id") String id,
            @NotNull JsonNode body) {
        Organization organization = accounts.organizations().existing(id);
        if (!(body instanceof ObjectNode overrides)) {
            throw ApiException.badRequest("The body must be an object of limits");
        }
        Limits.read(overrides);
        overrides.removeNulls();
        // The audit entries are written inside the rule book's transaction, so both are saved or neither is.
        return limitsOf(rules.change(id, OrganizationSetup.OPERATOR, latest -> {
            expected.require(limitsOf(latest));
            record(caller, organization, "organization.limits_changed", "the limits " + overrides);
            return new RuleStore.Change(
                    latest.document().with(Setting.LIMIT_OVERRIDES, overrides), "Changed the limits");
        }));
    }

    @GET
    @Path("{public_id}/intake-rate")
    @Requires(Permission.ORG_MANAGEMENT)
    @Tagged
    public ObjectNode intakeRate(@PathParam("public_id") String id) {
        return view(Optional.ofNullable(accounts.organizations().existing(id).intakeRate()));
    }

    @PUT
    @Path("{public_id}/intake-rate")
    @Requires(Permission.ORG_MANAGEMENT)
    @Tagged
    public ObjectNode replaceIntakeRate(
            @Auth Caller caller,
            @BeanParam IfMatch expected,
            @PathParam("public_id") String id,
            @NotNull JsonNode body) {
        Optional<IntakeRate> rate = IntakeRate.read(body);
        change(caller, id, "organization.rate_changed", "the intake rate " + view(rate), () -> {
            expected.require(intakeRate(id));
            accounts.organizations().setIntakeRate(id, rate);
        });
        rates.refresh();
        return view(rate);
    }

    private void change(Caller caller, String id, String action, String what, Runnable write) {
        Organization organization = accounts.organizations().existing(id);
        accounts.audit().run(id, () -> {
            write.run();
            record(caller, organization, action, what);
        });
    }

    private void record(Caller caller, Organization organization, String action, String what) {
        accounts.recordOfOperator(
                caller, organization, action, "Gave organization " + organization.name() + " " + what);
    }

    private static String name(JsonNode body) {
        Definition given = Definition.of(body);
        String name = Envelope.name(given, "name");
        given.finish();
        return name;
    }

    private static ObjectNode view(Organization organization) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("public_id", organization.id())
                .put("name", organization.name())
                .put("created", Envelope.time(organization.createdAt()))
                .put("is_operator", organization.isOperator());
    }

    private static ObjectNode view(Optional<IntakeRate> rate) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("bytes_per_second", rate.map(IntakeRate::bytesPerSecond).orElse(null))
                .put("burst_bytes", rate.map(IntakeRate::burstBytes).orElse(null));
    }
}

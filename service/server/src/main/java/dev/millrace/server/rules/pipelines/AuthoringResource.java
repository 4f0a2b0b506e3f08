package dev.millrace.server.rules.pipelines;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import dev.millrace.grok.Grok;
import dev.millrace.grok.filter.Filters;
import dev.millrace.grok.suggest.RuleSuggester;
import dev.millrace.rules.definition.Definition;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Requires;
import dev.millrace.server.platform.http.ApiException;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;

/** What an editor of rules needs to know of their language. Nothing here depends on the organization. */
@Path("/api/v1/logs/config")
@Produces(MediaType.APPLICATION_JSON)
public final class AuthoringResource {
    private static final List<String> EDITED = List.of("Pipeline", "Preprocessing", "TimeZones");

    /** The names of grok's matchers and filters, and the OpenAPI schemas of what can be written. */
    public record Vocabulary(List<String> matchers, List<String> filters, Map<String, JsonNode> schemas) {}

    public record Suggestion(@JsonProperty("match_rules") String matchRules) {}

    private final Supplier<Vocabulary> vocabulary =
            Suppliers.memoize(() -> Uncheck.get(AuthoringResource::readVocabulary));

    @GET
    @Path("vocabulary")
    @Requires(value = Permission.LOGS_LIST_PIPELINES, confinable = true)
    public Vocabulary vocabulary() {
        return vocabulary.get();
    }

    @POST
    @Path("grok-suggestions")
    @Requires(value = Permission.LOGS_LIST_PIPELINES, confinable = true)
    public Suggestion suggest(@NotNull JsonNode request) {
        Definition given = Definition.of(request).refuseUnknownKeys();
        List<String> samples = given.texts("samples");
        given.finish();
        try {
            return new Suggestion(RuleSuggester.suggest(samples));
        } catch (IllegalArgumentException e) {
            throw ApiException.badRequest("samples: " + e.getMessage());
        }
    }

    private static Vocabulary readVocabulary() throws IOException {
        byte[] yaml = Resources.toByteArray(Resources.getResource("openapi.yaml"));
        JsonNode all = new YAMLMapper().readTree(yaml).at("/components/schemas");
        Map<String, JsonNode> schemas = new TreeMap<>();
        EDITED.forEach(name -> addWithReferences(name, all, schemas));
        return new Vocabulary(Grok.matcherNames(), List.copyOf(Filters.names()), schemas);
    }

    private static void addWithReferences(String name, JsonNode all, Map<String, JsonNode> schemas) {
        if (schemas.putIfAbsent(name, all.required(name)) == null) {
            for (String reference : all.required(name).findValuesAsText("$ref")) {
                addWithReferences(reference.substring(reference.lastIndexOf('/') + 1), all, schemas);
            }
        }
    }
}

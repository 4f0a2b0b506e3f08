package dev.millrace.server.platform.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.millrace.server.identity.access.Requires;
import jakarta.ws.rs.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.glassfish.jersey.server.model.Resource;
import org.glassfish.jersey.server.model.ResourceMethod;
import org.junit.jupiter.api.Test;

/** Fails when a route is added or changed without api-spec/openapi.yaml. */
class OpenApiRoutesTest {
    private static final String NO_PERMISSION = "";

    @Test
    void describesEveryRouteWithItsPermissionAndNoOther() {
        Map<String, String> served = new TreeMap<>();
        for (JavaClass type : new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("dev.millrace.server")) {
            if (type.isAnnotatedWith(Path.class)) {
                collect(Resource.from(type.reflect()), "", served);
            }
        }
        Map<String, String> described = new TreeMap<>();
        ApiDocument.operations().forEach((route, operation) -> {
            // The shippers' protocols are no resources. EveryRouteIT finds out whether they are served.
            if (!operation.at("/tags/0").asText().equals("Shippers")) {
                described.put(route, operation.path("x-permission").asText(NO_PERMISSION));
            }
        });

        assertThat(described).isNotEmpty().containsExactlyInAnyOrderEntriesOf(served);
    }

    @Test
    void everyOperationIsFitForAGeneratedClient() {
        assertThat(ApiDocument.ROOT.findValuesAsText("operationId")).doesNotHaveDuplicates();
        assertThat(ApiDocument.operations()).allSatisfy((route, operation) -> {
            assertThat(operation.fieldNames()).toIterable().as(route).contains("operationId", "summary", "description");
            assertThat(operation.at("/tags/0").asText())
                    .as(route)
                    .isIn(ApiDocument.ROOT.get("tags").findValuesAsText("name"));
            TreeSet<String> statuses = new TreeSet<>();
            operation.get("responses").fieldNames().forEachRemaining(statuses::add);
            assertThat(statuses.first()).as(route).startsWith("2");
            assertThat(!operation.has("x-permission") || statuses.contains("403"))
                    .as("%s has a 403", route)
                    .isTrue();
        });
    }

    @Test
    void everyOperationHasItsErrorsAndAnExampleOfEachBody() {
        List<String> lacking = new ArrayList<>();
        ApiDocument.operations().forEach((route, operation) -> {
            Map<String, JsonNode> bodies = new TreeMap<>(Map.of("request", operation.path("requestBody")));
            operation.get("responses").forEachEntry(bodies::put);
            bodies.forEach((name, body) -> {
                if (!ApiDocument.resolved(body).path("content").valueStream().allMatch(OpenApiRoutesTest::hasExample)) {
                    lacking.add(route + ": an example for " + name);
                }
            });
            if (operation.path("description").asText().isBlank()) {
                lacking.add(route + ": a description");
            }
            if (bodies.keySet().stream().noneMatch(status -> status.matches("[45].."))) {
                lacking.add(route + ": an error");
            }
            if (operation.has("requestBody") && !bodies.containsKey("400")) {
                lacking.add(route + ": a 400");
            }
            if (operation.path("parameters").toString().contains("IfMatch") && !bodies.containsKey("412")) {
                lacking.add(route + ": a 412");
            }
        });

        assertThat(lacking).isEmpty();
    }

    @Test
    void everyEditTakesIfMatchAndEverythingEditableIsReadWithAnETag() {
        Map<String, JsonNode> operations = ApiDocument.operations();
        List<String> lacking = new ArrayList<>();
        operations.forEach((route, operation) -> {
            if (!Edits.changesSomethingStored(route)) {
                return;
            }
            if (!operation.path("parameters").toString().contains("IfMatch")) {
                lacking.add(route + ": If-Match");
            }
            if (operations
                    .get("GET " + Edits.readAt(route))
                    .at("/responses/200/headers/ETag")
                    .isMissingNode()) {
                lacking.add(route + ": an ETag where it is read");
            }
        });
        assertThat(lacking).isEmpty();
    }

    /** Its own, or that of what it lists or wraps. */
    private static boolean hasExample(JsonNode described) {
        JsonNode node = ApiDocument.resolved(described);
        if (node.has("example") || node.has("examples")) {
            return true;
        }
        if (node.has("schema") || node.has("items")) {
            return hasExample(node.has("schema") ? node.get("schema") : node.get("items"));
        }
        return (!node.at("/properties/data").isMissingNode() && hasExample(node.at("/properties/data")));
    }

    @Test
    void everyReferenceLeadsSomewhere() {
        assertThat(ApiDocument.ROOT.findValuesAsText("$ref"))
                .filteredOn(reference -> ApiDocument.target(reference).isMissingNode())
                .isEmpty();
        for (JsonNode union : ApiDocument.ROOT.findParents("discriminator")) {
            assertThat(union.at("/discriminator/mapping"))
                    .map(JsonNode::asText)
                    .containsExactlyInAnyOrderElementsOf(union.get("oneOf").findValuesAsText("$ref"));
        }
    }

    private static void collect(Resource resource, String parent, Map<String, String> routes) {
        String path = (parent + "/" + resource.getPath())
                .replaceAll("\\{(\\w+):[^}]*}", "{$1}")
                .replaceAll("/+", "/");
        for (ResourceMethod method : resource.getResourceMethods()) {
            Requires requires = method.getInvocable().getHandlingMethod().getAnnotation(Requires.class);
            routes.put(
                    method.getHttpMethod() + " " + path,
                    requires == null ? NO_PERMISSION : requires.value().label());
        }
        resource.getChildResources().forEach(child -> collect(child, path, routes));
    }
}

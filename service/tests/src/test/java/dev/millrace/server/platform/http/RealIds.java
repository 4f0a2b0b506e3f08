package dev.millrace.server.platform.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.rules.userflows.TestFlows;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.TestService;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Fills the parameters of a path with the ids of things that one organization really has. It makes them from the
 * document: by a POST of the example to the path before the parameter, or a PUT of it to the path up to the parameter.
 */
final class RealIds {
    /** For what the document does not say how to make: one line for each, by the parameter's name. */
    private static final Map<String, Function<Api, String>> SUPPLIED = Map.ofEntries(
            Map.entry("api_key", Api::apiKey),
            Map.entry("reject_id", RealIds::reject),
            Map.entry("restore_id", RealIds::restore),
            Map.entry("log_id", RealIds::log));

    private static final List<String> PLACES_OF_ID = List.of("/data/id", "/id", "/name");

    private final Api organization;
    private final Map<String, String> ids = new HashMap<>();

    RealIds(Api organization) {
        this.organization = organization;
    }

    /** Whoever may call the operation on these ids. */
    Api owner(Operation operation) {
        return operation
                        .permission()
                        .filter(needed -> needed.rank() == Permission.Rank.OPERATOR)
                        .isPresent()
                ? TestService.shared().operator()
                : organization;
    }

    String fill(String path) {
        return Operation.PARAMETER.matcher(path).replaceAll(parameter -> {
            if (parameter.group(1).equals("version")) {
                return newestVersion();
            }
            if (parameter.group(1).equals("flow_id") && path.matches(".*/(runs|backfills).*")) {
                return ids.computeIfAbsent(
                        "a scheduled flow",
                        any -> TestFlows.create(
                                organization,
                                TestFlows.flow("Scheduled", "q>out", "q query", "out stream metrics/example")));
            }
            String collection = path.substring(0, parameter.start() - 1);
            if (!ids.containsKey(collection)) {
                ids.put(collection, make(collection, parameter.group(1)));
            }
            return ids.get(collection);
        });
    }

    private String make(String collection, String parameter) {
        if (SUPPLIED.containsKey(parameter)) {
            return SUPPLIED.get(parameter).apply(organization);
        }
        String item = "/{" + parameter + "}";
        return posted(collection, parameter)
                .or(() -> Operation.find("PUT", collection + item)
                        .filter(put -> put.call(owner(put), fill(collection) + "/example")
                                        .status()
                                < 300)
                        .map(put -> "example"))
                .or(() -> Operation.all().stream()
                        .map(Operation::path)
                        .filter(path -> path.endsWith(item))
                        .flatMap(path -> posted(path.substring(0, path.length() - item.length()), parameter).stream())
                        .findFirst())
                .orElseThrow(() ->
                        new AssertionError(("No real %s for %s. Either give POST %2$s an example that succeeds in a new"
                                        + " organization, or add one line to RealIds.SUPPLIED: Map.entry(\"%1$s\", api -> ...)")
                                .formatted(parameter, collection)));
    }

    private Optional<String> posted(String collection, String parameter) {
        return Operation.find("POST", collection)
                .map(post -> post.call(owner(post), fill(collection)))
                .filter(reply -> reply.status() < 300)
                .map(Api.Reply::json)
                .flatMap(made -> Stream.concat(PLACES_OF_ID.stream().map(made::at), Stream.of(made.findPath(parameter)))
                        .filter(JsonNode::isValueNode)
                        .map(JsonNode::asText)
                        .findFirst());
    }

    /** Restoring an older one would undo the things that the other ids stand for. */
    private String newestVersion() {
        organization.createPipeline("{\"name\":\"A version\"}");
        return organization
                .get("/api/v1/logs/config/rules")
                .expect(200)
                .path("version")
                .asText();
    }

    private static String reject(Api api) {
        api.sendLines("app", "{\"date\":\"2020-01-01T00:00:00Z\"}");
        return first(api, "/api/v2/logs/rejects");
    }

    private static String restore(Api api) {
        String archive = new RealIds(api).make("/api/v2/logs/config/archives", "archive_id");
        Map<String, String> request = Map.of("archive_id", archive, "index", "main", "from", "now-1h", "to", "now");
        return api.post("/api/v2/logs/restores", Api.JSON.valueToTree(request))
                .expect(202)
                .at("/data/id")
                .asText();
    }

    private static String log(Api api) {
        api.sendLines("app", "a log");
        return first(api, "/api/v2/logs/originals");
    }

    /** The id of the first item that a list comes to have. */
    private static String first(Api api, String list) {
        Api.eventually(() -> assertThat(api.get(list).expect(200).path("data")).isNotEmpty());
        return api.get(list).json().at("/data/0/id").asText();
    }
}

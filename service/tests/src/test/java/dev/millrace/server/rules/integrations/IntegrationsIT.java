package dev.millrace.server.rules.integrations;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.integrations.Library;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.server.rules.LibraryOrigin;
import dev.millrace.server.rules.Release;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.RuleDocument;
import dev.millrace.server.rules.RuleStore;
import dev.millrace.server.rules.Setting;
import dev.millrace.server.rules.StoredPipeline;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.TestService;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class IntegrationsIT {
    static final String PIPELINES = "/api/v1/logs/config/pipelines";
    static final String NGINX = Library.bundled().forSource("nginx").id();

    private static final String APACHE = Library.bundled().forSource("apache").id();
    private static final String LIBRARY = "/api/v1/logs/config/integration-pipelines";
    private static final String ORDER = "/api/v1/logs/config/pipeline-order";
    private static final String SETTINGS = "/api/v1/logs/config/integration-settings";

    private final Api api = TestService.shared().newOrganization();
    private final RuleBook otherNode = new RuleBook(
            new RuleStore(TestService.shared().node().database()),
            Limits.DEFAULTS,
            organization -> new Resources(address -> null, table -> null));

    static String accessLine(int status) {
        String now = OffsetDateTime.now().format(DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH));
        return "10.0.0.7 - - [" + now + "] \"GET /cart HTTP/1.1\" " + status + " 12 \"-\" \"curl/8.5.0\"";
    }

    static List<String> ids(Api api) {
        return api.get(ORDER)
                .expect(200)
                .path("pipeline_ids")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    @Test
    void theFirstLogIsParsedAndInstallsAPipelineThatCountsAgainstNoLimit() {
        save(document -> document.with(Setting.LIMIT_OVERRIDES, Api.json("{\"pipelines\": 1}")));
        ObjectNode json = Api.JSON.createObjectNode().put("ddsource", "NGINX").put("message", accessLine(201));
        api.post("/api/v2/logs", json).expect(202);

        api.awaitLogs("@http.status_code:201", 1);
        Api.eventually(() -> assertThat(ids(api)).containsExactly(NGINX));
        JsonNode library = api.get(LIBRARY).expect(200);
        assertThat(library).hasSameSizeAs(Library.bundled().all());
        assertThat(library.valueStream().map(entry -> ((ObjectNode) entry).<JsonNode>without("integration")))
                .allMatch(entry -> entry.path("is_read_only").asBoolean())
                .contains(api.get(PIPELINES + "/" + NGINX).expect(200));
        api.createPipeline("{\"name\": \"Mine\"}");
        assertThat(api.post(PIPELINES + "/" + NGINX + "/clone", "").expect(400).toString())
                .contains("limits.pipelines");
    }

    @Test
    void aProgramsLineInsideSyslogIsParsedByItsPipelineBeforeAndAfterThatIsInstalled() {
        String header = "<190>1 - web-7 nginx - - - ";
        api.sendLines("syslog", header + accessLine(502));
        api.awaitLogs("source:nginx host:web-7 status:error @http.status_code:502", 1);
        String syslog = Library.bundled().forSource("syslog").id();
        Api.eventually(() -> assertThat(ids(api)).containsExactlyInAnyOrder(syslog, NGINX));

        api.sendLines("syslog", header + accessLine(404));
        api.awaitLogs("source:nginx host:web-7 status:warn @http.status_code:404", 1);
    }

    @Test
    void anInstalledPipelineCanBeSwitchedAndMovedButNotEditedOrDeleted() {
        String mine = api.createPipeline("{\"name\": \"Mine\"}");
        String path = installNginx();
        ObjectNode read = (ObjectNode) api.get(path).expect(200);

        assertThat(api.put(path, "{\"name\": \"\", \"is_enabled\": false}").expect(200))
                .isEqualTo(read.deepCopy().put("is_enabled", false));
        assertThat(simulated(202).has("http")).isFalse();
        assertThat(api.put(path, read).expect(200)).isEqualTo(read);
        api.put(ORDER, "{\"pipeline_ids\": [\"" + NGINX + "\", \"" + mine + "\"]}")
                .expect(200);
        for (Api.Reply refusal : List.of(
                api.delete(path),
                api.put(path, read.deepCopy().put("name", "Renamed")),
                api.put(path, read.deepCopy().set("processors", Api.json("[]"))))) {
            assertThat(refusal.expect(400).at("/error/message").asText()).contains("read-only", path + "/clone");
        }
        assertThat(api.get(path).expect(200)).isEqualTo(read);
    }

    @Test
    void aCloneTakesTheOriginalsPlaceAndCanBeEdited() {
        String path = installNginx();
        String mine = api.createPipeline("{\"name\": \"Mine\"}");

        ObjectNode clone = (ObjectNode) api.post(path + "/clone", "").expect(200);

        String id = clone.path("id").asText();
        assertThat(ids(api)).containsExactly(id, NGINX, mine);
        assertThat(clone.path("is_read_only").asBoolean(true)).isFalse();
        assertThat(api.get(path).expect(200).path("is_enabled").asBoolean(true)).isFalse();
        assertThat(simulated(202).at("/http/status_code").asInt()).isEqualTo(202);
        assertThat(api.post(path + "/clone", "").expect(200).path("is_enabled").asBoolean(true))
                .isFalse();
        api.put(PIPELINES + "/" + id, clone.set("processors", Api.json("[]"))).expect(200);
        assertThat(simulated(202).has("http")).isFalse();
        api.post(PIPELINES + "/unknown/clone", "").expect(400);
    }

    @Test
    void aCloneFromTheLibraryKeepsTheOriginalOutEvenOnceEdited() {
        String clone = api.post(PIPELINES + "/" + NGINX + "/clone", "")
                .expect(200)
                .path("id")
                .asText();
        api.put(PIPELINES + "/" + clone, "{\"name\": \"Emptied\", \"is_enabled\": true}")
                .expect(200);

        api.sendLines("nginx", accessLine(200));
        assertThat(api.awaitLogs("source:nginx", 1).get(0).at("/attributes/http"))
                .isEmpty();
        api.sendLines("apache", accessLine(200));
        Api.eventually(() -> assertThat(ids(api)).containsExactly(clone, APACHE));
    }

    @Test
    void simulatingInstallsNothingAndAnOrganizationCanTurnInstallingOff() {
        assertThat(simulated(203).at("/http/status_code").asInt()).isEqualTo(203);
        assertThat(api.get(SETTINGS).expect(200)).isEqualTo(Api.json("{\"auto_install\": true}"));
        api.put(SETTINGS, "{\"auto_install\": false}").expect(200);

        assertThat(simulated(203).has("http")).isFalse();
        api.sendLines("nginx", accessLine(200));
        assertThat(api.awaitLogs("source:nginx", 1).get(0).at("/attributes/http"))
                .isEmpty();
        assertThat(ids(api)).isEmpty();
    }

    @Test
    void anUpgradeRefreshesOnlyTheReadOnlyPipelinesOfOlderReleases() {
        Release older = new Release(Release.THIS.version(), "2001-01-01T00:00:00Z");
        Release newer = new Release("100.0.0", "2001-01-01T00:00:00Z");
        StoredPipeline clone = stale("clone", new LibraryOrigin("nginx", false, older));
        StoredPipeline ahead = stale(APACHE, new LibraryOrigin("apache", true, newer));
        long before = save(document ->
                document.withPipelines(List.of(clone, stale(NGINX, new LibraryOrigin("nginx", true, older)), ahead)));

        Api.eventually(
                () -> assertThat(api.get(PIPELINES + "/" + NGINX).expect(200).path("processors"))
                        .isNotEmpty());

        List<StoredPipeline> after =
                otherNode.latest(api.organization()).document().pipelines();
        assertThat(after).hasSize(3).startsWith(clone).endsWith(ahead);
        assertThat(after.get(1).isEnabled()).isFalse();
        new Installer(otherNode, Library.bundled()).run();
        assertThat(otherNode.latest(api.organization()).number()).isEqualTo(before + 1);
    }

    private static StoredPipeline stale(String id, LibraryOrigin origin) {
        return StoredPipeline.of(id, (ObjectNode) Api.json("{\"name\": \"Stale\", \"is_enabled\": false}"))
                .withOrigin(origin);
    }

    private long save(UnaryOperator<RuleDocument> edit) {
        return otherNode
                .change(
                        api.organization(),
                        "Test",
                        latest -> new RuleStore.Change(edit.apply(latest.document()), "Test"))
                .number();
    }

    private String installNginx() {
        api.sendLines("nginx", accessLine(200));
        Api.eventually(() -> assertThat(ids(api)).contains(NGINX));
        return PIPELINES + "/" + NGINX;
    }

    private JsonNode simulated(int status) {
        ObjectNode request = Api.JSON.createObjectNode();
        request.putArray("logs").addObject().put("source", "nginx").put("line", accessLine(status));
        return api.post(PIPELINES + "/simulate", request).expect(200).at("/logs/0/attributes");
    }
}

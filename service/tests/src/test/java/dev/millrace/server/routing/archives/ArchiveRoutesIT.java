package dev.millrace.server.routing.archives;

import static dev.millrace.server.testing.TestArchive.ARCHIVES;
import static dev.millrace.server.testing.TestArchive.RESTORES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datadog.api.client.ApiException;
import com.datadog.api.client.v2.api.LogsArchivesApi;
import com.datadog.api.client.v2.model.LogsArchiveAttributesCompressionMethod;
import com.datadog.api.client.v2.model.LogsArchiveCreateRequest;
import com.datadog.api.client.v2.model.LogsArchiveCreateRequestAttributes;
import com.datadog.api.client.v2.model.LogsArchiveCreateRequestDefinition;
import com.datadog.api.client.v2.model.LogsArchiveCreateRequestDestination;
import com.datadog.api.client.v2.model.LogsArchiveDefinition;
import com.datadog.api.client.v2.model.LogsArchiveDestinationS3;
import com.datadog.api.client.v2.model.LogsArchiveDestinationS3Type;
import com.datadog.api.client.v2.model.LogsArchiveIntegrationS3;
import com.datadog.api.client.v2.model.LogsArchiveIntegrationS3AccessKey;
import com.datadog.api.client.v2.model.LogsArchiveOrder;
import com.datadog.api.client.v2.model.LogsArchiveOrderAttributes;
import com.datadog.api.client.v2.model.LogsArchiveOrderDefinition;
import com.datadog.api.client.v2.model.LogsArchiveOrderDefinitionType;
import com.datadog.api.client.v2.model.LogsArchiveState;
import com.datadog.api.client.v2.model.RelationshipToRole;
import com.datadog.api.client.v2.model.RelationshipToRoleData;
import com.datadog.api.client.v2.model.RolesType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.embedded.EmbeddedAws;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.People;
import dev.millrace.server.testing.TestArchive;
import dev.millrace.server.testing.TestService;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchiveRoutesIT {
    private final Api api = TestService.shared().newOrganization();

    @Test
    void datadogsClientManagesArchivesTheirOrderAndTheirReaders() throws ApiException {
        LogsArchivesApi client = new LogsArchivesApi(api.datadogClient());
        LogsArchiveDefinition first =
                client.createLogsArchive(request("First", "a-secret")).getData();
        String second = client.createLogsArchive(request("Second", "a-secret"))
                .getData()
                .getId();
        assertThat(first.unparsed).isFalse();
        assertThat(first.getAttributes().getState()).isEqualTo(LogsArchiveState.UNKNOWN);
        assertThat(first.getAttributes().getCompressionMethod()).isEqualTo(LogsArchiveAttributesCompressionMethod.GZIP);
        LogsArchiveDestinationS3 bucket = first.getAttributes().getDestination().getLogsArchiveDestinationS3();
        assertThat(bucket.getIntegration()
                        .getLogsArchiveIntegrationS3AccessKey()
                        .getAccessKeyId())
                .isEqualTo("a-key");

        String role = People.create(api, People.role(null, null));
        RelationshipToRole reader = new RelationshipToRole()
                .data(new RelationshipToRoleData().type(RolesType.ROLES).id(role));
        client.addReadRoleToArchive(second, reader);
        assertThat(client.updateLogsArchive(second, request("Renamed", null))
                        .getData()
                        .getAttributes()
                        .getName())
                .isEqualTo("Renamed");
        assertThat(client.listArchiveReadRoles(second).getData())
                .extracting(each -> each.getId())
                .containsExactly(role);
        client.removeRoleFromArchive(second, reader);
        assertThat(client.listArchiveReadRoles(second).getData()).isEmpty();

        client.updateLogsArchiveOrder(order(second, first.getId()));
        assertThat(client.getLogsArchiveOrder().getData().getAttributes().getArchiveIds())
                .containsExactly(second, first.getId());
        assertThatThrownBy(() -> client.updateLogsArchiveOrder(order(second, second)))
                .isInstanceOfSatisfying(
                        ApiException.class,
                        refusal -> assertThat(refusal.getCode()).isEqualTo(422));

        client.deleteLogsArchive(second);
        assertThat(client.listLogsArchives().getData())
                .extracting(LogsArchiveDefinition::getId)
                .containsExactly(first.getId());
        assertThatThrownBy(() -> client.getLogsArchive(second))
                .isInstanceOfSatisfying(
                        ApiException.class,
                        refusal -> assertThat(refusal.getCode()).isEqualTo(404));
    }

    @Test
    void theSecretIsNeverShownSurvivesAnApplyAndCannotBePointedElsewhere() {
        TestArchive archive = TestArchive.toRead(api);
        JsonNode rules = api.get("/api/v1/logs/config/rules").expect(200);
        for (String route : List.of(
                archive.route(),
                ARCHIVES,
                "/api/v1/logs/config/rules",
                "/api/v2/audit/events",
                "/api/v1/logs/config/rule-versions/" + rules.path("version"))) {
            assertThat(api.get(route).expect(200).toString())
                    .as(route)
                    .contains(archive.id())
                    .doesNotContain(EmbeddedAws.SECRET, "sealed");
        }

        ObjectNode apply = Api.JSON.createObjectNode();
        apply.putArray("pipelines");
        apply.set("settings", rules.path("settings"));
        ((ObjectNode) apply.findValue("archives").get(0)).put("name", "Applied");
        api.post("/api/v1/logs/config/rules/apply", apply).expect(200);
        archive.await(archive.startRestore("main", "", "now-1h", "now"), "done");

        JsonNode read = api.get(archive.route()).expect(200);
        assertThat(read.at("/data/attributes/name").asText()).isEqualTo("Applied");
        api.put(archive.route(), read).expect(200);
        read.withObject("/data/attributes/destination").put("path", "others");
        assertThat(api.put(archive.route(), read).expect(400).toString()).contains("secret_access_key: is required");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /destination | {"type": "gcs"}                          | gcs is not supported
            /destination | {"type": "azure"}                        | azure is not supported
            /destination | {"endpoint": "file:///tmp"}              | must be only a scheme, a host and a port
            /destination | {"endpoint": "https://127.0.0.2"}        | is not a public address
            /destination | {"path": "logs/../others"}               | without '.' or '..' as a folder
            /destination | {"bucket": "../logs"}                    | must be a bucket's name
            /destination | {"region": "example.com/"}               | must be a region
            /destination | {"integration": {}}                      | access_key_id: is required
            /destination | {"integration": {"account_id": "123456789012", "role_name": "r"}, "endpoint": null} | archives.assumeRoles
            /destination | {"integration": {"account_id": "123456789012", "role_name": "r", "external_id": "x"}} | external_id
            ''           | {"partitioning_attributes": ["service"]} | partitioning_attributes: is not supported
            ''           | {"query": "source:(a"}                   | data.attributes.query
            """)
    void whatCannotBeHonouredIsRefusedByName(String place, String change, String fault) {
        ObjectNode body = TestArchive.definition("logs", "source:none");
        body.withObject("/data/attributes" + place).setAll((ObjectNode) Api.json(change));
        assertThat(api.post(ARCHIVES, body).expect(400).toString()).contains(fault);
    }

    @Test
    void onlyReadersWhoMayReadEveryIndexRestoreOrSeeRestores() {
        TestArchive archive = TestArchive.toRead(api);
        JsonNode request = archive.request("main", "", "now-1h", "now");
        String[] restoring = {"logs_write_historical_view", "logs_read_archives", "logs_read_data"};
        Api confined = People.with(
                api,
                People.role(null, List.of("main"), "logs_read_data"),
                People.role(null, null, "logs_write_historical_view", "logs_read_archives", "logs_write_archives"));
        confined.post(RESTORES, request).expect(403);
        confined.get(RESTORES).expect(403);
        confined.post(ARCHIVES, TestArchive.definition("logs", "")).expect(403);

        Api outsider = People.with(api, People.role(null, null, restoring));
        String role = People.create(api, People.role(null, null, restoring));
        Api reader = People.keyOf(api, People.user(api, "reader@example.com", role));
        api.post(archive.route() + "/readers", "{\"data\": {\"type\": \"roles\", \"id\": \"" + role + "\"}}")
                .expect(204);
        String restore = RESTORES + "/"
                + reader.post(RESTORES, request).expect(202).at("/data/id").asText();
        outsider.post(RESTORES, request).expect(403);
        outsider.get(restore).expect(404);
        outsider.post(restore + "/cancel", "").expect(404);
        assertThat(outsider.get(RESTORES).expect(200).path("data")).isEmpty();

        api.delete("/api/v2/roles/" + role).expect(204);
        outsider.post(RESTORES, request).expect(403);
        api.delete(archive.route()).expect(204);
        outsider.get(restore).expect(404);
    }

    private static LogsArchiveCreateRequest request(String name, String secret) {
        LogsArchiveIntegrationS3AccessKey key = new LogsArchiveIntegrationS3AccessKey("a-key");
        if (secret != null) {
            key.putAdditionalProperty("secret_access_key", secret);
        }
        LogsArchiveDestinationS3 bucket = new LogsArchiveDestinationS3(
                "logs", new LogsArchiveIntegrationS3(key), LogsArchiveDestinationS3Type.S3);
        return new LogsArchiveCreateRequest()
                .data(new LogsArchiveCreateRequestDefinition()
                        .type("archives")
                        .attributes(new LogsArchiveCreateRequestAttributes(
                                new LogsArchiveCreateRequestDestination(bucket), name, "source:none")));
    }

    private static LogsArchiveOrder order(String... ids) {
        return new LogsArchiveOrder()
                .data(new LogsArchiveOrderDefinition(
                        new LogsArchiveOrderAttributes(List.of(ids)), LogsArchiveOrderDefinitionType.ARCHIVE_ORDER));
    }
}

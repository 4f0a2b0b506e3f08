package dev.millrace.server.preview;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.Parsers;
import dev.millrace.server.testing.People;
import dev.millrace.server.testing.TestService;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PreviewIT {
    private static final String PREVIEW = "/api/v1/logs/config/pipelines/preview";
    private static final String ORIGINALS = "/api/v2/logs/originals";

    private final Api api = TestService.shared().newOrganization();

    @Test
    void reportsWhatADraftChangesAndLeavesNoMarkOnTheLiveRules() {
        String id = api.createPipeline(Parsers.pipeline("order %{word:order} %{word:state}"));
        api.sendLines("app", "order 7 paid", "order 8 1500000000000", "hello");
        api.awaitLogs("*", 3);

        JsonNode report = preview(
                draft("order %{integer:order} (%{integer:at}|%{word:step})").put("pipeline_id", id));

        assertThat(report.path("logs").asInt()).isEqualTo(3);
        assertThat(report.path("changed").asInt()).isEqualTo(2);
        assertThat(report.path("newly_rejected").asInt()).isOne();
        assertThat(report.path("fields"))
                .contains(
                        Api.json(
                                "{\"field\":\"@order\",\"change\":\"type\",\"type_before\":\"string\",\"type_after\":\"number\",\"logs\":2}"),
                        Api.json(
                                "{\"field\":\"@state\",\"change\":\"vanishes\",\"type_before\":\"string\",\"logs\":2}"),
                        Api.json("{\"field\":\"@step\",\"change\":\"appears\",\"type_after\":\"string\",\"logs\":1}"));
        assertThat(report.at("/before/parsed").asInt()).isEqualTo(2);
        assertThat(report.at("/after/pipelines/0/statistics/children/0/matched").asInt())
                .isEqualTo(2);
        assertThat(report.at("/examples/0/after/reason").asText()).isEqualTo("date_too_old");
        assertThat(api.get("/api/v1/logs/config/pipeline-statistics")
                        .json()
                        .findValue("seen")
                        .asInt())
                .isEqualTo(3);
        assertThat(preview("{\"pipeline_ids\":[\"" + id + "\"]}")
                        .path("changed")
                        .asInt())
                .isZero();
        assertThat(preview("{\"pipelines\":[],\"query\":\"@state:paid\"}")
                        .path("logs")
                        .asInt())
                .isOne();
    }

    @Test
    void takesTheNewestTenThousandLogs() {
        for (int request = 0; request < 6; request++) {
            String word = request == 0 ? "old " : "new ";
            api.sendLines(
                    "app", IntStream.range(0, 2000).mapToObj(i -> word + i).toArray(String[]::new));
        }

        JsonNode report = preview(draft("new %{integer:n}"));

        assertThat(report.path("logs").asInt()).isEqualTo(10_000);
        assertThat(report.path("changed").asInt()).isEqualTo(10_000);
        assertThat(report.path("examples")).hasSize(1);
    }

    @Test
    void masksBothSidesAndKeepsOriginalsFromThoseWhoMayNotSeeThem() {
        api.put("/api/v2/logs/config/masking", "{\"rules\":[{\"type\":\"email\"}]}")
                .expect(200);
        api.sendLines("app", "from ann@example.com");

        assertThat(preview(draft("from %{notSpace:sender}")).toString())
                .contains("@sender", "[masked]")
                .doesNotContain("ann@");
        String id = api.get(ORIGINALS).expect(200).at("/data/0/id").asText();
        Api reader = People.scoped(api, "logs_read_data");
        reader.get(ORIGINALS).expect(403);
        reader.get(ORIGINALS + "/" + id).expect(403);
        People.scoped(api, "logs_write_pipelines").post(PREVIEW, draft("x")).expect(403);
    }

    @Test
    void givesOriginalsUnderTheIdsAndTimesOfTheIndexedLogs() {
        api.createPipeline(Parsers.pipeline("order %{integer:order}"));
        api.sendLines("app", "odd one", "order 1", "odd two", "order 2");
        api.awaitLogs("*", 4);

        assertThat(api.get(ORIGINALS + "?unparsed=true").expect(200).findValuesAsText("line"))
                .containsExactly("odd two", "odd one");
        assertThat(api.get(ORIGINALS + "?query=@order:*&limit=1").expect(200).findValuesAsText("line"))
                .containsExactly("order 2");
        JsonNode indexed = api.search("@order:2").get(0);
        String address = ORIGINALS + "/" + indexed.path("id").asText();
        JsonNode original = api.get(address).expect(200).path("data");
        assertThat(original.path("received_at")).isEqualTo(indexed.at("/attributes/received_at"));
        assertThat(api.post("/api/v1/logs/config/pipelines/simulate", "{\"logs\":[" + original.path("sample") + "]}")
                        .expect(200)
                        .at("/logs/0/attributes/order")
                        .asInt())
                .isEqualTo(2);
        TestService.shared().newOrganization().get(address).expect(404);
    }

    @Test
    void namesEveryFaultOfARequest() {
        Api.Reply reply =
                api.post(PREVIEW, draft("%{nothing:x}").put("query", "a OR").put("limit", 0));

        assertThat(reply.expect(400).toString()).contains("pipeline.processors[0]", "query", "limit");
    }

    private JsonNode preview(Object request) {
        return api.post(PREVIEW, request).expect(200);
    }

    private static ObjectNode draft(String rule) {
        return Api.JSON.createObjectNode().set("pipeline", Parsers.pipeline(rule));
    }
}

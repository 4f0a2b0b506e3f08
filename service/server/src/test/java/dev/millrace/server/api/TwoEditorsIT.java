package dev.millrace.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.TestService;
import org.junit.jupiter.api.Test;

class TwoEditorsIT {
    private final Api api = TestService.shared().newOrganization();

    @Test
    void theSecondEditorOfAMetricIsRefused() {
        theSecondIsRefused(
                "/api/v2/logs/config/metrics",
                "{'data':{'id':'m','type':'logs_metrics','attributes':{'compute':{'aggregation_type':'count'},'filter':{'query':'one'}}}}");
    }

    @Test
    void theSecondEditorOfADestinationIsRefused() {
        theSecondIsRefused(
                "/api/v2/logs/config/custom-destinations",
                "{'data':{'type':'custom_destination','attributes':{'name':'one','enabled':false,'forwarder_destination':"
                        + "{'type':'http','endpoint':'http://127.0.0.1:" + api.port() + "/',"
                        + "'auth':{'type':'basic','username':'u','password':'p'}}}}}");
    }

    @Test
    void theSecondEditorOfARoleIsRefused() {
        theSecondIsRefused("/api/v2/roles", "{'data':{'type':'roles','attributes':{'name':'one'}}}");
    }

    private void theSecondIsRefused(String collection, String definition) {
        String json = definition.replace('\'', '"');
        String route = collection + "/"
                + api.post(collection, json).expect(200).at("/data/id").asText();
        String read = api.get(route).headers().firstValue("ETag").orElseThrow();
        byte[] edit = json.replace("one", "two").getBytes(UTF_8);

        Api.Reply first = api.send("PATCH", route, edit, "If-Match", read);
        first.expect(200);
        api.send("PATCH", route, edit, "If-Match", read).expect(412);
        api.send("DELETE", route, null, "If-Match", read).expect(412);
        api.send(
                        "DELETE",
                        route,
                        null,
                        "If-Match",
                        first.headers().firstValue("ETag").orElseThrow())
                .expect(204);
    }
}

package dev.millrace.connectors.shippers;

import static dev.millrace.connectors.shippers.Decoding.head;
import static dev.millrace.connectors.shippers.Wire.field;
import static dev.millrace.connectors.shippers.Wire.json;
import static dev.millrace.connectors.shippers.Wire.lokiEntry;
import static dev.millrace.connectors.shippers.Wire.snappy;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LokiPushTest {
    private static Decoding protobuf(byte[] body) {
        return Decoding.of(new LokiPush(), head("POST /loki/api/v1/push"), body);
    }

    private static Decoding asJson(String query, byte[] body) {
        return Decoding.of(
                new LokiPush(), head("POST /loki/api/v1/push" + query, "Content-Type", "application/json"), body);
    }

    @Test
    void bothEncodingsGiveTheSameLogsWhereverTheLabelsStand() {
        Decoding fromProtobuf = protobuf(snappy(field(
                1,
                lokiEntry(1_800_000_000, 5_000_000, "paid", field(3, field(1, "traceID"), field(2, "7"))),
                field(1, "{app=\"shop\", level=\"warn\",note=\"a\\\"b\\u00e9\\t,\"}"))));
        Decoding fromJson = asJson("", json("""
                {'streams':[{'values':[['1800000000005000000','paid',{'traceID':'7'}]],
                 'stream':{'app':'shop','level':'warn','note':'a\\"bé\\t,'}}]}"""));

        for (Decoding decoded : new Decoding[] {fromProtobuf, fromJson}) {
            assertThat(decoded.reply().status()).isEqualTo(204);
            assertThat(decoded.texts())
                    .containsExactly(
                            "{'level':'warn','message':'paid','timestamp':1800000000005,'trace_id':'7','traceID':'7'}");
            assertThat(decoded.labels()).containsExactly("shop shop - [app:shop, level:warn, note:a\"bé\t_]");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``              | 'namespace':'pay','pod':'p-1','container':'nginx','node_name':'n1' | nginx nginx n1 [kube_namespace:pay, pod_name:p-1, kube_container_name:nginx, kube_node:n1]
            ``              | 'app':'web','pod':'p','container':'postgres'                       | postgresql web - [app:web, pod_name:p, kube_container_name:postgres]
            ``              | 'source':'stderr','compose_service':'db','host':'h'                | db db h [compose_service:db]
            ``              | 'service_name':'unknown_service','job':'api','source':'java'       | java api - [service_name:unknown_service, job:api]
            ?ddsource=nginx | 'job':'varlogs'                                                    | nginx varlogs - [job:varlogs]
            """)
    void labelsGiveTheSourceServiceHostAndTags(String query, String labels, String expected) {
        assertThat(asJson(query, json("{'streams':[{'stream':{" + labels + "},'values':[['1','x']]}]}"))
                        .labels())
                .containsExactly(expected);
    }

    @Test
    void anOddEntryCostsNoNeighbour() {
        byte[] body =
                "{\"streams\":[{\"values\":[[\"noon\",\"caf\u00e9\"],[1800000000,\"b\",{\"message\":1,\"a\":{\"b\":[2]}}]]}]}"
                        .getBytes(ISO_8859_1);

        assertThat(asJson("", body).texts())
                .containsExactly(
                        "{'message':'caf\uFFFD'}",
                        "{'message':'b','timestamp':1800000000,'metadata':{'message':'1'},'a.b.0':'2'}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[]", "{}", "{'streams':[{'entries':[]}]}", "{'streams':[{'values':[['1','a']]}"})
    void malformedJsonIsRefused(String body) {
        Decoding decoded = asJson("", json(body));

        assertThat(decoded.reply().status()).isEqualTo(400);
        assertThat(decoded.logs()).isEmpty();
    }

    @Test
    void hugeEntriesAndLabelsAreNotCopied() {
        Decoding hugeEntry =
                protobuf(snappy(field(1, lokiEntry(1, 0, "\u0001".repeat(30 << 20)), lokiEntry(1, 0, "a"))));
        Decoding longLevel = protobuf(snappy(
                field(1, field(1, "{level=\"" + "x".repeat(300) + "\"}"), lokiEntry(0, 0, "a"), field(2))));

        assertThat(hugeEntry.texts()).hasSize(32).endsWith("{'message':'a','timestamp':1000000000}");
        assertThat(hugeEntry.texts().get(0)).contains("REJECT", "The entry has");
        assertThat(longLevel.texts()).containsExactly("{'message':'a'}");
        assertThat(protobuf(snappy(field(1, field(1, "x".repeat(30 << 20))))).answer())
                .contains("400", "at most");
    }

    @Test
    void protobufThatIsCutOffOrClaimsTooMuchIsRefused() {
        byte[] whole = field(1, field(1, "{}"), lokiEntry(1, 0, "x"));

        assertThat(protobuf(snappy(Arrays.copyOf(whole, whole.length - 1))).answer())
                .contains("400", "cut off");
        assertThat(protobuf(json("{'streams':[]}")).answer()).contains("400", "not a snappy block");
        assertThat(protobuf(new byte[] {-1, -1, -1, -1, 15, 0}).answer()).contains("413", "over the limit");
        assertThat(protobuf(snappy(field(1, field(1, "{a=b}")))).answer()).contains("400", "at character 4");
    }
}

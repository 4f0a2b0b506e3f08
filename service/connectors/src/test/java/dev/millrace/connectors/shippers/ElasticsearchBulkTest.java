package dev.millrace.connectors.shippers;

import static dev.millrace.connectors.shippers.Decoding.head;
import static dev.millrace.connectors.shippers.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ElasticsearchBulkTest {
    private final HttpProtocol bulk = new ElasticsearchBulk("/elasticsearch", "8.1.2");

    private Decoding post(String path, String body) {
        return Decoding.of(bulk, head("POST " + path), json(body));
    }

    @Test
    void eachActionHasItsItemAndEachDocumentIsALogWhateverItsShape() {
        Decoding decoded = post("/elasticsearch/web/_bulk", """
                \uFEFF{'index':{}}\r
                {'a':1}\r

                {'create':{'_index':'db','_id':'7','_type':'x','pipeline':'p'}}
                {broken
                {'delete':{'_id':'7'}}
                {'update':{'_id':'8'}}
                {'doc':{'b':2},'doc_as_upsert':true}
                {'index':{}}
                {'index':{}}""");

        assertThat(decoded.texts()).containsExactly("{'a':1}", "{broken", "{'b':2}", "{'index':{}}");
        assertThat(decoded.labels().subList(0, 3))
                .containsExactly(
                        "- - - [elasticsearch_index:web]",
                        "- - - [elasticsearch_index:db]",
                        "- - - [elasticsearch_index:web]");
        assertThat(decoded.answer())
                .isEqualTo("200 {'took':1,'errors':true,'items':[{'index':{'_index':'web','status':201}},"
                        + "{'create':{'_index':'db','_id':'7','status':201}},"
                        + "{'delete':{'_index':'web','_id':'7','status':400,'error':"
                        + "{'type':'illegal_argument_exception','reason':'Logs cannot be changed or deleted'}}},"
                        + "{'update':{'_index':'web','_id':'8','status':201}},"
                        + "{'index':{'_index':'web','status':201}}]}");
        assertThat(decoded.reply().headers()).containsEntry("X-Elastic-Product", "Elasticsearch");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'index':{}}", "{'message':'no action'}\n{}", "{'index':1}\n{}", "{'index':{}} x\n{}"})
    void aMalformedActionRefusesTheRequestBeforeAnyLogIsKept(String end) {
        String many = ("{'index':{}}\n{'message':'" + "x".repeat(1000) + "'}\n").repeat(2000);

        Decoding decoded = post("/_bulk", many + end);

        assertThat(decoded.answer()).startsWith("400 ").contains("Action 2001 ");
        assertThat(decoded.logs()).isEmpty();
    }

    @Test
    void aDocumentOverTheLimitIsARejectInPartsAndCostsNoNeighbour() {
        Decoding decoded =
                post("/_bulk", "{'index':{}}\n" + "x".repeat(Decoding.LARGEST_LOG + 2) + "\n{'index':{}}\n{'a':1}\n");

        assertThat(decoded.answer()).contains("'errors':false");
        assertThat(decoded.texts()).hasSize(3).endsWith("{'a':1}");
        assertThat(decoded.texts().get(1)).startsWith("REJECT of 524289 bytes").endsWith("part 2 of 2");
    }

    @Test
    void anUpdateThatWouldTakeTooMuchMemoryIsNotParsed() {
        assertThat(post("/_bulk", "{'update':{}}\n{'doc':{'a':[" + "{'b':1},".repeat(1_000_000) + "1]}}")
                        .answer())
                .startsWith("413 ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/elasticsearch/web/_doc", "/elasticsearch/web/_create/1", "/elasticsearch/web/events"})
    void aSingleDocumentIsALog(String path) {
        Decoding decoded = post(path, "{\n'a':1}");

        assertThat(decoded.answer()).startsWith("201 {'_index':'web'");
        assertThat(decoded.texts()).containsExactly("{\n'a':1}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            GET /elasticsearch                          | 200 | 'number':'8.1.2'
            GET /elasticsearch/_license                 | 200 | 'status':'active'
            GET /elasticsearch/_xpack                   | 200 | 'ilm'
            PUT /elasticsearch/_index_template/filebeat | 200 | {}
            PUT /elasticsearch/_ingest/pipeline/nginx   | 200 | {}
            HEAD /elasticsearch/filebeat-8              | 200 | {}
            GET /elasticsearch/_cluster/health          | 200 | green
            GET /_cat/health                            | 200 | green
            GET /elasticsearch/_nodes/http              | 404 | only takes logs
            POST /elasticsearch                         | 405 | only takes logs
            POST /elasticsearch/web                     | 405 | only takes logs
            POST /elasticsearch/web/_search             | 404 | only takes logs
            """)
    void probesAreAnsweredAndHoldNoLogs(String request, int status, String part) {
        Decoding decoded = Decoding.of(bulk, head(request), json("{'a':1}"));

        assertThat(bulk.serves(head(request))).isTrue();
        assertThat(decoded.answer()).startsWith(status + " ").contains(part);
        assertThat(decoded.logs()).isEmpty();
    }

    @Test
    void outsideItsPrefixItServesOnlyBulkRequests() {
        assertThat(bulk.serves(head("POST /web/_bulk"))).isTrue();
        assertThat(bulk.serves(head("GET /"))).isFalse();
        assertThat(bulk.serves(head("PUT /api/v2/logs/config/reference-tables/_bulk")))
                .isFalse();
    }

    @Test
    void rsyslogIsHungUpOnWhereOthersAreToldToTryAgain() {
        String type = "application/json; charset=utf-8";

        assertThat(bulk.refusal(head("POST /_bulk", "Content-Type", type), 429, "")
                        .hangsUp())
                .isTrue();
        assertThat(bulk.refusal(head("POST /_bulk", "Content-Type", type, "User-Agent", "x"), 408, "")
                        .status())
                .isEqualTo(503);
    }
}

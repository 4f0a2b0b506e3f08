package dev.millrace.connectors.shippers;

import static dev.millrace.connectors.shippers.Decoding.head;
import static dev.millrace.connectors.shippers.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplunkCollectorTest {
    private static Decoding send(String request, String body) {
        return Decoding.of(new SplunkCollector(), head(request), json(body));
    }

    @Test
    void eventsFollowEachOtherWithOrWithoutASeparator() {
        Decoding decoded = send("POST /services/collector/event/1.0?host=h0", """
                {'event':'GET /','time':'1800000000.5','host':'h1','sourcetype':'nginx:plus:access',\
                'source':'/var/log/a','index':'main','fields':{'message':'m','otel.log.severity.text':'WARN'}}\
                {'event':{'msg':'paid'},'time':1800000000,'source':'shop','sourcetype':'_json','other':1}
                {'event':{'line':'up','source':'stderr','tag':'web','attrs':{'a':'b'}}} {'event':''} {'stray':1}""");

        assertThat(decoded.answer()).isEqualTo("200 {'text':'Success','code':0}");
        assertThat(decoded.texts())
                .containsExactly(
                        "{'message':'GET /','otel':{'log':{'severity':{'text':'WARN'}}},'timestamp':'1800000000.5',"
                                + "'level':'WARN','fields':{'message':'m'}}",
                        "{'timestamp':1800000000,'message':{'msg':'paid'},'other':1}",
                        "{'stream':'stderr','container':{'name':'web'},'message':'up','attrs':{'a':'b'}}",
                        "{'stray':1}");
        assertThat(decoded.labels())
                .containsExactly(
                        "nginx - h1 [sourcetype:nginx:plus:access, splunk_source:/var/log/a, splunk_index:main]",
                        "- shop h0 [sourcetype:_json, splunk_source:shop]",
                        "web web h0 []",
                        "- - h0 []");
    }

    @Test
    void rawLinesHaveTheirMetadataInTheQuery() {
        Decoding decoded = send("POST /services/collector/raw?sourcetype=access_combined&host=h", "a\r\n\nb");

        assertThat(decoded.texts()).containsExactly("a", "b");
        assertThat(decoded.labels()).containsOnly("apache - h [sourcetype:access_combined]");
    }

    @Test
    void rawTextOverOneRecordIsCutBetweenLines() {
        String line = "x".repeat(999);

        assertThat(send("POST /services/collector/raw", (line + "\n").repeat(3000))
                        .texts())
                .hasSize(3000)
                .containsOnly(line);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POST /services/collector                | ` `                      | 400 | 5
            POST /services/collector                | {'event':'a'}{'event':   | 400 | 6
            POST /services/collector                | plain text               | 400 | 6
            POST /services/collector                | {'message':'a'}          | 400 | 12
            POST /services/collector                | {'event':''}             | 400 | 13
            POST /services/collector/ack            | {'acks':[0]}             | 400 | 14
            GET /services/collector/health/1.0      | ``                       | 200 | 17
            """)
    void repliesHaveSplunksCodes(String request, String body, int status, int code) {
        Decoding decoded = send(request, body);

        assertThat(decoded.answer()).startsWith(status + " ").endsWith("'code':" + code + "}");
        assertThat(decoded.logs()).isEmpty();
    }

    @Test
    void dockersFirstRequestSucceeds() {
        assertThat(send("OPTIONS /services/collector/event/1.0", "").reply().status())
                .isEqualTo(200);
    }
}

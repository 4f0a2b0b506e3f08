package dev.millrace.connectors.shippers;

import static dev.millrace.connectors.shippers.Decoding.head;
import static dev.millrace.connectors.shippers.Wire.firehose;
import static dev.millrace.connectors.shippers.Wire.gzip;
import static dev.millrace.connectors.shippers.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FirehoseTest {
    private static Decoding send(byte[] body, String attributes) {
        return Decoding.of(
                new Firehose(),
                head(
                        "POST /firehose",
                        "X-Amz-Firehose-Request-Id",
                        "r-1",
                        "X-Amz-Firehose-Common-Attributes",
                        ("{'commonAttributes':{" + attributes + "}}").replace('\'', '"')),
                body);
    }

    private static byte[] cloudWatch(String type, String group) {
        return json("""
                {'messageType':'%s','owner':'1','logGroup':'%s','logStream':'s','subscriptionFilters':['f'],
                 'logEvents':[{'id':'9','timestamp':1800000000000,'message':'paid\\n'}]}""".formatted(type, group));
    }

    @Test
    void aRecordIsABatchOfCloudWatchOrJsonLogsOrLines() {
        Decoding decoded = send(
                firehose(
                        gzip(cloudWatch("CONTROL_MESSAGE", "g")),
                        gzip(cloudWatch("DATA_MESSAGE", "g")),
                        cloudWatch("DATA_MESSAGE", "g"),
                        json("{'a':1}{'b':2}"),
                        gzip(json("one\ntwo\n"))),
                "'env':'prod','service':'shop'");

        String event = "{'id':'9','timestamp':1800000000000,'message':'paid',"
                + "'aws':{'awslogs':{'logGroup':'g','logStream':'s','owner':'1'}}}";
        assertThat(decoded.answer()).matches("200 \\{'requestId':'r-1','timestamp':\\d{13}}");
        assertThat(decoded.texts()).containsExactly(event, event, "{'a':1}", "{'b':2}", "one", "two");
        assertThat(decoded.labels()).startsWith("cloudwatch shop g [env:prod]").endsWith("- shop - [env:prod]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /aws/lambda/pay                  | lambda pay /aws/lambda/pay [functionname:pay]
            /aws/rds/instance/db1/postgresql | postgresql db1 /aws/rds/instance/db1/postgresql []
            /ecs/web                         | ecs web /ecs/web []
            /var/log/messages                | cloudwatch /var/log/messages /var/log/messages []
            """)
    void theLogGroupTellsWhatWroteIt(String group, String labels) {
        assertThat(send(firehose(gzip(cloudWatch("DATA_MESSAGE", group))), "").labels())
                .containsExactly(labels);
    }

    @Test
    void aStreamOfEcsNamesItsContainer() {
        String batch =
                "{'messageType':'DATA_MESSAGE','logGroup':'g','logStream':'ecs/web/%s','logEvents':[{'message':'a'}]}";

        assertThat(send(firehose(json(batch.formatted("0f".repeat(16)))), "")
                        .texts()
                        .get(0))
                .contains("'container':{'name':'web'}");
    }

    @Test
    void aDamagedRecordIsARejectAndCostsNoNeighbour() {
        byte[] packed = gzip(cloudWatch("DATA_MESSAGE", "g"));

        assertThat(send(firehose(Arrays.copyOf(packed, 60), json("fine")), "").texts())
                .satisfiesExactly(
                        reject -> assertThat(reject).startsWith("REJECT of 60 bytes: The Firehose record"),
                        log -> assertThat(log).isEqualTo("fine"));
        assertThat(send(json("{'records':[{'data':'%%'}]}"), "").texts())
                .containsExactly("REJECT of 2 bytes: The Firehose record is not Base64");
    }

    @Test
    void whatIsTooLargeOrMalformedIsRefusedWholeAndNeverWithA413() {
        byte[][] bombs = Collections.nCopies(10, gzip(new byte[15 << 20])).toArray(byte[][]::new);

        for (byte[] body : new byte[][] {firehose(bombs), json("{'records':[{'data':'YQ=='}"), json("{}")}) {
            Decoding decoded = send(body, "");
            assertThat(decoded.answer())
                    .startsWith("400 {'requestId':'r-1','timestamp':")
                    .contains("'errorMessage':");
            assertThat(decoded.logs()).isEmpty();
        }
    }
}

package dev.millrace.connectors.otlp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.util.JsonFormat;
import dev.millrace.connectors.http.Memory;
import dev.millrace.connectors.http.Pieces;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Framing;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceRequest;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceResponse;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.ArrayValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.common.v1.KeyValueList;
import io.opentelemetry.proto.logs.v1.LogRecord;
import io.opentelemetry.proto.logs.v1.ResourceLogs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IntakeLogsTest {
    private final List<Tree> logs = new ArrayList<>();
    private final List<RawLog> rejects = new ArrayList<>();
    private long reserved;

    @Test
    void invalidUtf8AnywhereCostsNothingButItsOwnBytes() throws IOException {
        LogRecord odd = log("caf# ok").toBuilder()
                .setSeverityText("#")
                .addAttributes(attribute("k#", list(text("##".repeat(100)))))
                .build();
        ExportLogsServiceRequest request = request(attribute("service.name", text("sh#p")), log("a"), odd, log("b"));

        for (Encoding encoding : List.of(Encoding.PROTOBUF, Encoding.JSON)) {
            logs.clear();
            byte[] bytes = encoding == Encoding.JSON
                    ? JsonFormat.printer().print(request).getBytes(UTF_8)
                    : request.toByteArray();
            bytes = new String(bytes, ISO_8859_1).replace('#', '\u00ff').getBytes(ISO_8859_1);

            assertThat(convert(encoding, bytes).body()).hasSizeLessThan(3);
            assertThat(logs).extracting(log -> log.get("message")).containsExactly("a", "caf\uFFFD ok", "b");
            assertThat(logs.get(1).get("k\uFFFD")).isEqualTo(List.of("\uFFFD".repeat(200)));
            assertThat(logs.get(2).get("service")).isEqualTo("sh\uFFFDp");
        }
    }

    @Test
    void aTimeInSecondsIsLeftToPreprocessingAndAnInvalidIdIsNone() throws IOException {
        convert(Encoding.JSON, """
                {"resourceLogs": [{"scopeLogs": [{"logRecords": [
                  {"timeUnixNano": "1798858800", "traceId": "zz", "spanId": "00f067aa0ba902b7"},
                  {"timeUnixNano": "1798858800000000000"}]}]}]}""".getBytes(UTF_8));

        assertThat(logs).extracting(log -> log.get("timestamp")).containsExactly(1798858800L, "2027-01-02T03:00:00Z");
        assertThat(logs.get(0).get("trace_id")).isNull();
        assertThat(logs.get(0).get("span_id")).isEqualTo("00f067aa0ba902b7");
    }

    @Test
    void aLogThatCannotBeReadKeepsItsBytesAndCostsNoOther() throws IOException {
        AnyValue deep = text("core");
        for (int level = 0; level < 150; level++) {
            deep = list(deep);
        }
        byte[] protobuf = request(
                        attribute("k", text("v")),
                        log("a"),
                        log("").toBuilder().setBody(deep).build(),
                        log("b"))
                .toByteArray();
        String json = """
                {"resource_logs": [{"scopeLogs": [{"logRecords": [{"body": {"stringValue": "]\\"\\ud800"}}, {"timeUnixNano": []},
                  {"body": %s}, {"body": {"stringValue": "d"}}], "scope": null}],
                  "resource": {"attributes": [{"key": "service.name", "value": {"stringValue": "last"}}]}}]}""".formatted("[".repeat(5000) + "]".repeat(5000));

        assertThat(ExportLogsServiceResponse.parseFrom(
                                convert(Encoding.PROTOBUF, protobuf).body())
                        .getPartialSuccess()
                        .getErrorMessage())
                .startsWith("Logs kept as rejects: 1.");
        assertThat(new String(convert(Encoding.JSON, json.getBytes(UTF_8)).body(), UTF_8))
                .contains("Logs kept as rejects: 2.")
                .doesNotContain("rejectedLogRecords");
        assertThat(rejects).hasSize(3).allMatch(log -> log.shipper().fault().startsWith("The OTLP log cannot be read"));
        assertThat(bytesOf(rejects.get(0)))
                .isEqualTo(log("").toBuilder().setBody(deep).build().toByteString());
        assertThat(bytesOf(rejects.get(1)).toStringUtf8()).isEqualTo("{\"timeUnixNano\": []}");
        assertThat(logs).hasSize(4);
        assertThat(logs.get(3).toString()).contains("\"message\":\"d\"", "\"service\":\"last\"");
    }

    @Test
    void aLogThatNoRecordCanHoldIsKeptInParts() throws IOException {
        String overARecord = "x".repeat(6 << 20);
        LogRecord overTheMemory = log("y".repeat(11 << 20));

        convert(
                Encoding.PROTOBUF,
                request(attribute("k", text("v")), log(overARecord), log("a"), overTheMemory)
                        .toByteArray());

        List<ByteString> parts = rejects.stream().map(IntakeLogsTest::bytesOf).toList();
        assertThat(logs).hasSize(1);
        assertThat(parts).hasSize(5);
        assertThat(rejects.get(3).shipper().fault()).endsWith("This is part 2 of 3");
        assertThat(ByteString.copyFrom(parts.subList(0, 2)).toStringUtf8()).contains('"' + overARecord + '"');
        assertThat(ByteString.copyFrom(parts.subList(2, 5))).isEqualTo(overTheMemory.toByteString());
    }

    @Test
    void noAttributeIsLostToAnotherOfTheSameName() throws IOException {
        List<String> keys = List.of(
                "a", "a.b", "a.b.c", "otel", "otel.scope", "otel.scope.name", "host", "host.name", "message", "name");
        Random random = new Random(2);
        for (int round = 0; round < 500; round++) {
            List<KeyValue> all = new ArrayList<>();
            for (int i = 0; i < 9; i++) {
                AnyValue value = text("<" + i + ">");
                KeyValueList map = KeyValueList.newBuilder()
                        .addValues(attribute("b", value))
                        .build();
                all.add(attribute(
                        keys.get(random.nextInt(keys.size())),
                        random.nextInt(3) == 0
                                ? AnyValue.newBuilder().setKvlistValue(map).build()
                                : value));
            }
            ExportLogsServiceRequest.Builder request =
                    request(
                            all.get(0),
                            log("m").toBuilder()
                                    .addAllAttributes(all.subList(4, 9))
                                    .build())
                            .toBuilder();
            ResourceLogs.Builder resource = request.getResourceLogsBuilder(0);
            resource.getResourceBuilder().addAllAttributes(all.subList(1, 3));
            resource.getScopeLogsBuilder(0).getScopeBuilder().setName("web").addAttributes(all.get(3));

            convert(Encoding.PROTOBUF, request.build().toByteArray());

            assertThat(logs.get(round).toString())
                    .contains(IntStream.range(0, 9).mapToObj(i -> "<" + i + ">").toList());
        }
    }

    @Test
    void aLargeRequestTakesLittleMoreMemoryThanItsBytes() throws IOException {
        LogRecord[] many = IntStream.range(0, 20_000)
                .mapToObj(i -> log(i + "x".repeat(1000)))
                .toArray(LogRecord[]::new);
        byte[] bytes = request(attribute("k", text("v")), many).toByteArray();

        convert(Encoding.PROTOBUF, bytes);

        assertThat(logs)
                .extracting(log -> log.get("message"))
                .isEqualTo(Stream.of(many)
                        .map(log -> log.getBody().getStringValue())
                        .toList());
        assertThat(reserved).isBetween((long) bytes.length, bytes.length + (6L << 20));
    }

    @Test
    void damagedRequestsAreRefusedOrReadAndNeverBreakAnything() throws IOException {
        ExportLogsServiceRequest request = request(attribute("k", list(text("v"))), log("a"), log("b"));
        Random random = new Random(3);
        int refused = 0;
        for (int round = 0; round < 4000; round++) {
            Encoding encoding = round % 2 == 0 ? Encoding.PROTOBUF : Encoding.JSON;
            byte[] bytes = round % 2 == 0
                    ? request.toByteArray()
                    : JsonFormat.printer()
                            .omittingInsignificantWhitespace()
                            .print(request)
                            .getBytes(UTF_8);
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            logs.clear();
            try {
                convert(encoding, bytes);
            } catch (Refusal e) {
                refused++;
                assertThat(e.status()).isEqualTo(400);
                assertThat(logs).isEmpty();
            }
        }
        assertThat(refused).isBetween(500, 3500);
    }

    private Reply convert(Encoding encoding, byte[] bytes) throws IOException {
        Memory memory = more -> reserved += more;
        Pieces pieces = new Pieces(memory);
        pieces.addAll(new ByteArrayInputStream(bytes), bytes.length);
        return IntakeLogs.convert(
                Export.read(Signal.LOGS, encoding, pieces, memory),
                5 << 20,
                memory,
                (body, length) -> Framing.JSON
                        .split(new RawLog(body, 0, length, RawLog.Shipper.UNKNOWN, 0))
                        .forEachRemaining(log -> logs.add(JsonReader.readObject(body, log.offset(), log.length()))),
                (body, length) -> Framing.FRAMES
                        .split(new RawLog(body, 0, length, RawLog.Shipper.UNKNOWN, 0))
                        .forEachRemaining(rejects::add));
    }

    private static ByteString bytesOf(RawLog log) {
        return ByteString.copyFrom(log.bytes(), log.offset(), log.length());
    }

    private static ExportLogsServiceRequest request(KeyValue ofResource, LogRecord... records) {
        ExportLogsServiceRequest.Builder request = ExportLogsServiceRequest.newBuilder();
        ResourceLogs.Builder resource = request.addResourceLogsBuilder();
        resource.getResourceBuilder().addAttributes(ofResource);
        resource.addScopeLogsBuilder().addAllLogRecords(List.of(records));
        return request.build();
    }

    private static LogRecord log(String body) {
        return LogRecord.newBuilder().setBody(text(body)).build();
    }

    private static KeyValue attribute(String key, AnyValue value) {
        return KeyValue.newBuilder().setKey(key).setValue(value).build();
    }

    private static AnyValue text(String text) {
        return AnyValue.newBuilder().setStringValue(text).build();
    }

    private static AnyValue list(AnyValue element) {
        return AnyValue.newBuilder()
                .setArrayValue(ArrayValue.newBuilder().addValues(element))
                .build();
    }
}

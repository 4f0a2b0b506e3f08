package dev.millrace.benchmarks.suites;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.millrace.benchmarks.harness.Load;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.xerial.snappy.Snappy;

/** One request's lines in each shipper's protocol, with the time and the host that such a shipper adds. */
record ShipperBodies(List<String> lines, Instant now) {
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    byte[] datadog() {
        return lines.stream()
                .map(line -> Load.message(line).toString())
                .collect(Collectors.joining(",", "[", "]"))
                .getBytes(UTF_8);
    }

    byte[] bulk() {
        return each(line -> "{\"create\":{\"_index\":\"logs\"}}\n" + beat(line) + "\n");
    }

    /** As Fluent Bit sends a pod's logs, which are looked through for stack traces. */
    byte[] bulkFromKubernetes() {
        return each(line -> {
            ObjectNode log = JSON.objectNode().put("@timestamp", now.toString()).put("log", line);
            log.put("stream", "stdout")
                    .putObject("kubernetes")
                    .put("pod_name", "web-0")
                    .put("namespace_name", "shop")
                    .put("container_name", "web")
                    .put("host", "web-1");
            return "{\"create\":{\"_index\":\"logs\"}}\n" + log + "\n";
        });
    }

    byte[] lokiJson() {
        ObjectNode request = JSON.objectNode();
        ObjectNode stream = request.putArray("streams").addObject();
        stream.putObject("stream").put("job", "web").put("host", "web-1");
        ArrayNode values = stream.putArray("values");
        lines.forEach(line ->
                values.addArray().add(now.getEpochSecond() + "000000000").add(line));
        return request.toString().getBytes(UTF_8);
    }

    byte[] lokiProtobuf() throws IOException {
        ByteString time = UnknownFieldSet.newBuilder()
                .mergeVarintField(1, (int) now.getEpochSecond())
                .build()
                .toByteString();
        ByteString stream = field(1, ByteString.copyFromUtf8("{job=\"web\", host=\"web-1\"}"));
        for (String line : lines) {
            stream = stream.concat(field(2, field(1, time).concat(field(2, ByteString.copyFromUtf8(line)))));
        }
        return Snappy.compress(field(1, stream).toByteArray());
    }

    byte[] splunkEvents() {
        return each(line -> JSON.objectNode()
                .put("time", now.getEpochSecond())
                .put("host", "web-1")
                .put("event", line)
                .toString());
    }

    byte[] text() {
        return each(line -> line + "\n");
    }

    byte[] jsonLines() {
        return each(line -> Load.message(line) + "\n");
    }

    byte[] firehose() throws IOException {
        ObjectNode batch = JSON.objectNode().put("messageType", "DATA_MESSAGE").put("logGroup", "web");
        ArrayNode events = batch.put("logStream", "web-1").putArray("logEvents");
        lines.forEach(line -> events.add(Load.message(line).put("timestamp", now.toEpochMilli())));
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(batch.toString().getBytes(UTF_8));
        }
        ObjectNode request = JSON.objectNode().put("requestId", "first");
        request.putArray("records").addObject().put("data", packed.toByteArray());
        return request.toString().getBytes(UTF_8);
    }

    byte[] heroku() {
        return each(line -> counted("<190>1 " + now + " host app web.1 - " + line + "\n"));
    }

    byte[] syslog() {
        return each(line -> counted(syslog(line)));
    }

    String syslog(String line) {
        return "<190>1 " + now + " web-1 web - - - " + line;
    }

    byte[] beats() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(new DeflaterOutputStream(packed))) {
            for (int i = 0; i < lines.size(); i++) {
                byte[] event = beat(lines.get(i)).getBytes(UTF_8);
                out.writeBytes("2J");
                out.writeInt(i + 1);
                out.writeInt(event.length);
                out.write(event);
            }
        }
        ByteArrayOutputStream window = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(window);
        out.writeBytes("2W");
        out.writeInt(lines.size());
        out.writeBytes("2C");
        out.writeInt(packed.size());
        packed.writeTo(out);
        return window.toByteArray();
    }

    private String beat(String line) {
        ObjectNode event = Load.message(line).put("@timestamp", now.toString());
        event.putObject("host").put("name", "web-1");
        return event.toString();
    }

    private byte[] each(Function<String, String> form) {
        return lines.stream().map(form).collect(Collectors.joining()).getBytes(UTF_8);
    }

    private static String counted(String message) {
        return message.getBytes(UTF_8).length + " " + message;
    }

    private static ByteString field(int number, ByteString content) {
        return UnknownFieldSet.newBuilder()
                .mergeLengthDelimitedField(number, content)
                .build()
                .toByteString();
    }
}

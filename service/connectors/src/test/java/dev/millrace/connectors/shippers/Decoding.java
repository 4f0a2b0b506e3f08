package dev.millrace.connectors.shippers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.http.BodyReader;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.connectors.http.RequestHead;
import dev.millrace.connectors.http.RequestMemory;
import dev.millrace.rules.event.RawLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a protocol makes of one request: the reply, and the logs as a reader of Kafka gets them. */
public record Decoding(Reply reply, List<RawLog> logs) {
    static final int LARGEST_LOG = 1 << 20;

    /** @param request such as {@code POST /path?name=value} */
    static RequestHead head(String request, String... headers) {
        String[] parts = request.split("[ ?]", 3);
        Map<String, String> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int i = 0; i < headers.length; i += 2) {
            byName.put(headers[i], headers[i + 1]);
        }
        return new RequestHead(
                parts[0],
                parts[1],
                byName::get,
                name -> Stream.of(parts.length < 3 ? new String[0] : parts[2].split("&"))
                        .filter(pair -> pair.startsWith(name + "="))
                        .map(pair -> pair.substring(name.length() + 1))
                        .toList());
    }

    static Decoding of(HttpProtocol protocol, RequestHead head, byte[] body) {
        List<RawLog> logs = new ArrayList<>();
        RequestMemory.Claim memory = new RequestMemory(96 << 20).new Claim(null);
        RawLog.Shipper requested = new RawLog.Shipper(head.query("ddsource"), null, head.query("hostname"), List.of());
        ShippedLogs shipped = new ShippedLogs(
                requested,
                LARGEST_LOG,
                memory,
                (bytes, framing) -> framing.split(bytes).forEachRemaining(logs::add));
        try {
            Reply reply = protocol.probe(head);
            if (reply == null) {
                BodyReader.Limit limit = new BodyReader.Limit(HttpProtocol.LARGEST_REQUEST, "");
                reply = protocol.decode(head, new RequestBody(body, limit, memory), shipped);
                shipped.flush();
            }
            return new Decoding(reply, logs);
        } catch (Refusal e) {
            return new Decoding(protocol.refusal(head, e.status(), e.getMessage()), logs);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The status and the body, with single quotes for double ones. */
    String answer() {
        return (reply.status() + " " + new String(reply.body(), UTF_8)).replace('"', '\'');
    }

    List<String> texts() {
        return logs.stream().map(Decoding::text).toList();
    }

    /** For each log its source, service, host and tags, of which those that are missing are dashes. */
    List<String> labels() {
        return logs.stream()
                .map(RawLog::shipper)
                .map(shipper -> Stream.of(shipper.source(), shipper.service(), shipper.host(), shipper.tags())
                        .map(label -> Objects.toString(label, "-"))
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    public static String text(RawLog log) {
        String fault = log.shipper().fault();
        return fault != null
                ? "REJECT of " + log.length() + " bytes: " + fault
                : new String(log.bytes(), log.offset(), log.length(), UTF_8).replace('"', '\'');
    }
}

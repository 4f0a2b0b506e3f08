package dev.millrace.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.rules.event.RawLog;
import dev.millrace.server.platform.config.Variables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** What will become of the logs that were sent, judged by simulating an even sample of them on the service. */
final class SendForecast {
    private static final int SAMPLE_SIZE = 200;
    private static final int LONGEST_SAMPLE_BYTES = 25_000;

    private final List<String> sample = new ArrayList<>();
    private final Random random = new Random();
    private long offered;

    void offer(RawLog log) {
        if (log.length() > LONGEST_SAMPLE_BYTES) {
            return;
        }
        long slot = offered++ < SAMPLE_SIZE ? sample.size() : random.nextLong(offered);
        if (slot < SAMPLE_SIZE) {
            String line = new String(log.bytes(), log.offset(), log.length(), UTF_8);
            if (slot == sample.size()) {
                sample.add(line);
            } else {
                sample.set((int) slot, line);
            }
        }
    }

    List<String> warnings(ServiceClient service, RawLog.Shipper shipper, boolean anyDate) throws InterruptedException {
        if (sample.isEmpty()) {
            return List.of();
        }
        if (!service.hasApplicationKey()) {
            return List.of("set " + Variables.APP_KEY + " to be told when logs match no rule or will be rejected");
        }
        try {
            return warnings(service.simulate(request(shipper)).path("logs"), shipper, anyDate);
        } catch (IOException e) {
            return List.of("could not check what will become of the logs: " + e.getMessage());
        }
    }

    private ObjectNode request(RawLog.Shipper shipper) {
        ObjectNode request = JsonNodeFactory.instance.objectNode().put("trace", true);
        for (String line : sample) {
            ObjectNode log = request.withArray("/logs").addObject().put("line", line);
            log.put("source", shipper.source())
                    .put("service", shipper.service())
                    .put("host", shipper.host());
            shipper.tags().forEach(log.putArray("tags")::add);
        }
        return request;
    }

    private List<String> warnings(JsonNode logs, RawLog.Shipper shipper, boolean anyDate) {
        List<String> warnings = new ArrayList<>();
        List<JsonNode> pipelines = logs.valueStream()
                .flatMap(log -> log.at("/trace/pipelines").valueStream())
                .toList();
        List<JsonNode> parsers = pipelines.stream()
                .flatMap(SendForecast::withDescendants)
                .filter(step -> step.path("type").asText().equals("grok-parser")
                        && step.path("is_enabled").asBoolean())
                .toList();
        if (pipelines.stream().noneMatch(SendForecast::matched)) {
            warnings.add("no pipeline matched these logs"
                    + (shipper.source() == null ? "; --source names their source" : ""));
        } else if (!parsers.isEmpty() && parsers.stream().noneMatch(SendForecast::matched) && !hasAttributes(logs)) {
            warnings.add("no grok rule matched these logs; `millrace simulate` with a trace shows why");
        }
        pipelines.stream()
                .filter(pipeline -> !pipeline.path("is_enabled").asBoolean())
                .map(pipeline -> "pipeline \"" + pipeline.path("name").asText() + "\" is disabled")
                .distinct()
                .forEach(warnings::add);
        List<JsonNode> rejected = logs.valueStream()
                .map(log -> log.path("rejected"))
                .filter(JsonNode::isObject)
                .toList();
        if (!rejected.isEmpty() && !anyDate) {
            String share = rejected.size() + " of " + logs.size() + (offered > logs.size() ? " sampled" : "");
            warnings.add(share + " logs fall outside the date window, and are kept as rejects that can be replayed;"
                    + " --any-date indexes such logs directly. "
                    + rejected.get(0).path("detail").asText());
        }
        return warnings;
    }

    /** JSON logs need no grok rule, and neither do lines whose header has given their level. */
    private boolean hasAttributes(JsonNode logs) {
        return logs.valueStream().allMatch(log -> !log.path("attributes").isEmpty())
                && (sample.get(0).startsWith("{") || sample.get(0).startsWith("<"));
    }

    private static boolean matched(JsonNode step) {
        return step.path("matched").asBoolean();
    }

    private static Stream<JsonNode> withDescendants(JsonNode step) {
        return Stream.concat(
                Stream.of(step), step.path("processors").valueStream().flatMap(SendForecast::withDescendants));
    }
}

package dev.millrace.connectors.shippers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.connectors.http.Refusal;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.RawLog;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a subscription of CloudWatch Logs sends: the events of one log stream. */
final class CloudWatchBatch {
    /** {@code /aws/lambda/FUNCTION}, {@code /aws/rds/instance/DATABASE/LOG} or {@code /ecs/SERVICE}. */
    private static final Pattern GROUP =
            Pattern.compile("/(?:aws/)?([\\w-]+)/(?:(?:instance|cluster)/)?([^/]+)(?:/([^/]+))?.*");

    /** ECS names a stream by a prefix, the container and the task. A container's stack traces are joined. */
    private static final Pattern ECS_STREAM = Pattern.compile("[^/]+/([^/]+)/\\p{XDigit}{32}");

    private static final Map<String, String> SOURCES_BY_RDS_LOG =
            Map.of("postgresql", "postgresql", "slowquery", "mysql", "general", "mysql");

    private CloudWatchBatch() {}

    /** Spares other records a parse. */
    static boolean mayBe(RawLog json) {
        return new String(json.bytes(), json.offset(), json.length(), ISO_8859_1).contains("\"logEvents\"");
    }

    /** Adds the events, and returns false if this is no such batch. */
    static boolean add(Tree batch, RawLog.Shipper shipper, ShippedLogs logs) throws Refusal {
        Object type = batch.get("messageType");
        if ("CONTROL_MESSAGE".equals(type)) {
            // CloudWatch only checks that it can reach the stream.
            return true;
        }
        if (!"DATA_MESSAGE".equals(type)
                || !(batch.get("logGroup") instanceof String group)
                || !(batch.get("logEvents") instanceof List<?> events)) {
            return false;
        }
        logs.from(labelsOf(group, shipper).shipper());
        Tree origin = new Tree();
        for (String name : List.of("logGroup", "logStream", "owner")) {
            if (batch.get(name) instanceof String value && value.length() <= 512) {
                origin.put(name, value);
            }
        }
        Tree aws = new Tree().put("awslogs", origin).freeze();
        Matcher task = ECS_STREAM.matcher(Objects.toString(origin.get("logStream"), ""));
        String container = task.matches() ? task.group(1) : null;
        for (Object event : events) {
            Tree log = event instanceof Tree fields ? fields.writable() : new Tree().put("message", event);
            if (log.get("message") instanceof String line && line.endsWith("\n")) {
                log.put("message", line.substring(0, line.length() - 1));
            }
            if (container != null) {
                log.put("container", new Tree().put("name", container));
            }
            logs.add(log.put("aws", aws));
        }
        return true;
    }

    /** As in Datadog, the group stands for the host. Its name tells which of Amazon's services wrote it. */
    private static Labels labelsOf(String group, RawLog.Shipper shipper) {
        Labels labels = new Labels(shipper).host(group);
        Matcher name = GROUP.matcher(group);
        if (name.matches() && (group.startsWith("/aws/") || name.group(1).equals("ecs"))) {
            String product = name.group(1);
            if (product.equals("rds") && name.group(3) != null) {
                labels.source(SOURCES_BY_RDS_LOG.get(name.group(3)));
            }
            labels.source(product).service(name.group(2));
            labels.tag("functionname", product.equals("lambda") ? name.group(2) : null);
        }
        return labels.source("cloudwatch").service(group);
    }
}

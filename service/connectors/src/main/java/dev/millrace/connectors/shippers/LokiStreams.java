package dev.millrace.connectors.shippers;

import dev.millrace.connectors.http.Refusal;
import dev.millrace.grok.value.Members;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.envelope.CriHeader;
import dev.millrace.rules.shipper.ImageName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns Loki's streams into logs: labels give the reserved fields and the tags, and metadata gives attributes. */
final class LokiStreams {
    /** Loki itself takes 15 labels and 128 items of metadata by default. */
    private static final int MOST_PAIRS = 1000;

    private static final int MOST_CHARACTERS = 256 * 1024;
    /** Some labels are copied into each log of their stream, which a longer one must not make huge. */
    private static final int LONGEST_FIELD = 253;

    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long NANOS_IN_1973 = 100_000_000_000_000_000L;

    private static final List<String> SERVICES = List.of(
            "service_name",
            "service",
            "app",
            "application",
            "app_kubernetes_io_name",
            "compose_service",
            "swarm_service",
            "container",
            "container_name",
            "k8s_container_name",
            "job");
    private static final List<String> HOSTS =
            List.of("host", "hostname", "host_name", "node_name", "nodename", "node", "k8s_node_name");
    private static final List<String> CONTAINERS = List.of("container", "container_name", "k8s_container_name");
    private static final List<String> PODS = List.of("pod", "pod_name", "k8s_pod_name");
    private static final List<String> LEVELS = List.of("level", "severity", "severity_text", "detected_level");
    private static final List<String> TRACE_IDS = List.of("trace_id", "traceID", "traceId", "traceid");
    private static final List<String> SPAN_IDS = List.of("span_id", "spanID", "spanId", "spanid");
    /** What clients send where they know nothing. */
    private static final Set<String> PLACEHOLDERS = Set.of("unknown_service", "fluent-bit");

    private static final Set<String> NOT_TAGS = Set.of("source", "ddsource", "service", "host");
    private static final Set<String> OWN_MEMBERS = Set.of("message", "timestamp");

    /** Datadog's names for the labels that Kubernetes' discovery gives. */
    private static final Map<String, String> KUBERNETES_TAGS = Map.of(
            "namespace", "kube_namespace",
            "k8s_namespace_name", "kube_namespace",
            "pod", "pod_name",
            "k8s_pod_name", "pod_name",
            "container", "kube_container_name",
            "k8s_container_name", "kube_container_name",
            "node_name", "kube_node",
            "node", "kube_node",
            "k8s_node_name", "kube_node",
            "app_kubernetes_io_name", "kube_app_name");

    private final ShippedLogs logs;
    private Tree shared = new Tree();

    LokiStreams(ShippedLogs logs) {
        this.logs = logs;
    }

    /** Refuses a stream's labels, or an entry's metadata, if they are too many or too long together. */
    static void requireFew(Tree pairs, long characters) throws Refusal {
        if (pairs.size() > MOST_PAIRS || characters > MOST_CHARACTERS) {
            throw Replies.badRequest("Labels and metadata can have at most " + MOST_PAIRS + " names and "
                    + MOST_CHARACTERS + " characters");
        }
    }

    /** Keeps an entry that is too large to be read as a reject. */
    void tooLarge(byte[] bytes, int from, int to) throws Refusal {
        logs.addFaulty(
                bytes, from, to, "The entry has " + (to - from) + " bytes, over the limit of " + JsonBody.LONGEST_TEXT);
    }

    /** Begins a stream. The values of its labels are texts. */
    void begin(Tree labels) throws Refusal {
        String service = first(labels, SERVICES);
        String container = first(labels, CONTAINERS);
        // One pod's containers share its labels, and may run different programs.
        String program = container != null && first(labels, PODS) != null ? container : service;
        String source = first(labels, List.of("source"));
        // Docker's driver has the name of the output under "source".
        boolean sourceIsOutput = CriHeader.isStream(source);
        Labels found = new Labels(logs.requested())
                .source(first(labels, List.of("ddsource")))
                .source(sourceIsOutput ? null : source)
                .source(program == null ? null : new ImageName(program, null).source())
                .service(service)
                .host(first(labels, HOSTS));
        addTags(labels, found);
        logs.from(found.shipper());

        shared = new Tree();
        copyReserved(labels, shared);
        put(shared, "stream", sourceIsOutput ? source : first(labels, List.of("stream")));
        put(shared, "container", container == null ? null : new Tree().put("name", container));
    }

    /** @param time in nanoseconds, though some senders use a coarser unit; null if the entry has none */
    void entry(@Nullable Long time, String line, Tree metadata) throws Refusal {
        if (line.isEmpty() && metadata.isEmpty()) {
            return;
        }
        Tree log = shared.copy().put("message", line);
        put(log, "timestamp", time != null && time >= NANOS_IN_1973 ? Long.valueOf(time / NANOS_PER_MILLI) : time);
        copyReserved(metadata, log);
        for (int i = 0; i < metadata.size(); i++) {
            String name = metadata.keyAt(i);
            if (OWN_MEMBERS.contains(name)) {
                Members.keep(log, "metadata", new Tree().put(name, metadata.valueAt(i)));
            } else {
                log.put(name, metadata.valueAt(i));
            }
        }
        logs.add(log);
    }

    private static void addTags(Tree labels, Labels found) {
        boolean inKubernetes = first(labels, PODS) != null || labels.get("namespace") != null;
        for (int i = 0; i < labels.size(); i++) {
            String name = labels.keyAt(i);
            if (!NOT_TAGS.contains(name)) {
                found.tag(inKubernetes ? KUBERNETES_TAGS.getOrDefault(name, name) : name, (String) labels.valueAt(i));
            }
        }
    }

    private static void copyReserved(Tree pairs, Tree log) {
        if (!pairs.isEmpty()) {
            put(log, "level", first(pairs, LEVELS));
            put(log, "trace_id", first(pairs, TRACE_IDS));
            put(log, "span_id", first(pairs, SPAN_IDS));
        }
    }

    private static void put(Tree log, String name, @Nullable Object value) {
        if (value != null) {
            log.put(name, value);
        }
    }

    private static @Nullable String first(Tree pairs, List<String> names) {
        for (String name : names) {
            if (pairs.get(name) instanceof String value
                    && value.length() <= LONGEST_FIELD
                    && !value.isBlank()
                    && !PLACEHOLDERS.contains(value)) {
                return value;
            }
        }
        return null;
    }
}

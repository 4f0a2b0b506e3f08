package dev.millrace.rules.shipper;

import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.Path;
import dev.millrace.grok.value.Tree;
import dev.millrace.grok.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Fluent Bit, Fluentd, Vector, Filebeat and OpenTelemetry say about a log's container, each in its own names. */
public final class ContainerFields {
    private static final Names IMAGE = new Names(
            "kubernetes.container_image",
            "container.image.name",
            "kubernetes.container.image",
            "container.image",
            "image");
    private static final Names IMAGE_TAG = new Names("container.image.tag", "container.image.tags.0");
    private static final Names NODE =
            new Names("kubernetes.host", "kubernetes.pod_node_name", "kubernetes.node.name", "k8s.node.name");
    private static final Names CONTAINER_ID =
            new Names("kubernetes.docker_id", "kubernetes.container_id", "container.id", "container_id");
    private static final Names CONTAINER_NAME = new Names("container.name", "container_name");
    private static final Names NAME_IN_POD =
            new Names("kubernetes.container_name", "kubernetes.container.name", "k8s.container.name");
    private static final Names OWNER = new Names("kubernetes.pod_owner");
    private static final Names OWNER_KIND = new Names("kubernetes.ownerReferences.0.kind");
    private static final Names OWNER_NAME = new Names("kubernetes.ownerReferences.0.name");
    private static final List<Path> LABELS = Stream.of(
                    "kubernetes.labels", "kubernetes.pod_labels", "k8s.pod.labels", "k8s.pod.label")
            .map(Path::dotted)
            .toList();

    private static final List<Path> ANNOTATIONS = Stream.of("kubernetes.annotations", "kubernetes.pod_annotations")
            .map(Path::dotted)
            .toList();
    private static final Tree NONE = new Tree().freeze();

    private record Tag(String key, Names names) {
        Tag(String key, String... names) {
            this(key, new Names(names));
        }
    }

    private static final List<Tag> TAGS = List.of(
            new Tag(
                    "kube_namespace",
                    "kubernetes.namespace_name",
                    "kubernetes.pod_namespace",
                    "kubernetes.namespace",
                    "k8s.namespace.name"),
            new Tag("pod_name", "kubernetes.pod_name", "kubernetes.pod.name", "k8s.pod.name"),
            new Tag("kube_container_name", NAME_IN_POD),
            new Tag("kube_node", NODE),
            new Tag("kube_cluster_name", "k8s.cluster.name", "orchestrator.cluster.name"),
            new Tag("kube_deployment", "kubernetes.deployment.name", "k8s.deployment.name"),
            new Tag("kube_replica_set", "kubernetes.replicaset.name", "k8s.replicaset.name"),
            new Tag("kube_daemon_set", "kubernetes.daemonset.name", "k8s.daemonset.name"),
            new Tag("kube_stateful_set", "kubernetes.statefulset.name", "k8s.statefulset.name"),
            new Tag("kube_job", "kubernetes.job.name", "k8s.job.name"),
            new Tag("kube_cronjob", "kubernetes.cronjob.name", "k8s.cronjob.name"));

    /** A pod's label. Its dots have made levels, except where that clashed with another label or a shipper replaced them. */
    private record Label(String tag, List<Path> spellings) {
        Label(String tag, String name) {
            this(
                    tag,
                    Stream.concat(splits(name), Stream.of(List.of(name.replace('.', '_'))))
                            .map(Path::of)
                            .toList());
        }

        /** Every way to cut a name at some of its dots. */
        private static Stream<List<String>> splits(String name) {
            int dot = name.lastIndexOf('.');
            if (dot < 0) {
                return Stream.of(List.of(name));
            }
            return splits(name.substring(0, dot)).flatMap(start -> {
                List<String> cut = new ArrayList<>(start);
                cut.add(name.substring(dot + 1));
                List<String> whole = new ArrayList<>(start);
                whole.set(start.size() - 1, start.get(start.size() - 1) + name.substring(dot));
                return Stream.of(cut, whole);
            });
        }

        @Nullable
        String in(Tree labels) {
            for (Path spelling : spellings) {
                String text = Values.text(spelling.get(labels));
                if (text != null) {
                    return text;
                }
            }
            return null;
        }
    }

    private static final Label SERVICE = new Label("service", "tags.datadoghq.com/service");
    private static final List<Label> LABEL_TAGS = List.of(
            new Label("env", "tags.datadoghq.com/env"),
            new Label("version", "tags.datadoghq.com/version"),
            new Label("kube_app_name", "app.kubernetes.io/name"),
            new Label("kube_app_instance", "app.kubernetes.io/instance"),
            new Label("kube_app_version", "app.kubernetes.io/version"),
            new Label("kube_app_component", "app.kubernetes.io/component"),
            new Label("kube_app_part_of", "app.kubernetes.io/part-of"),
            new Label("kube_app_managed_by", "app.kubernetes.io/managed-by"));

    private static final Map<String, String> OWNER_TAGS = Map.of(
            "ReplicaSet", "kube_replica_set",
            "DaemonSet", "kube_daemon_set",
            "StatefulSet", "kube_stateful_set",
            "Job", "kube_job");

    /** Kubernetes names a deployment's replica sets by a hash without vowels, and a cron job's jobs by the minute. */
    private static final Pattern REPLICA_SET = Pattern.compile("(.{1,253})-[bcdfghj-np-tv-xz24-9]{6,10}");

    private static final Pattern SCHEDULED_JOB = Pattern.compile("(.{1,253})-\\d{8,10}");

    private ContainerFields() {}

    /** False for most logs, at the cost of four look-ups. */
    static boolean mayBeIn(Tree log) {
        return log.get("kubernetes") instanceof Tree
                || log.get("k8s") instanceof Tree
                || log.get("container") instanceof Tree
                || (log.get("container_id") != null && log.get("container_name") != null);
    }

    /** What names the program in the container: its image or, from a shipper that does not know that, its own name. */
    public static @Nullable ImageName program(Tree log) {
        ImageName image = image(log);
        String name = image == null ? NAME_IN_POD.text(log) : null;
        return name == null ? image : new ImageName(name, null);
    }

    static @Nullable ImageName image(Tree log) {
        String reference = IMAGE.text(log);
        return reference == null ? null : ImageName.parse(reference);
    }

    static @Nullable String node(Tree log) {
        return NODE.text(log);
    }

    /** The source and the service that the pod's annotation for the Datadog Agent gives this container. */
    public static Tree annotated(Tree log) {
        for (Path path : ANNOTATIONS) {
            if (path.get(log) instanceof Tree annotations && mayBeForDatadog(annotations)) {
                String written = new Label("", "ad.datadoghq.com/" + annotationName(log) + ".logs").in(annotations);
                if (written != null
                        && JsonReader.readLeading(written) instanceof List<?> configurations
                        && !configurations.isEmpty()
                        && configurations.get(0) instanceof Tree first) {
                    return first;
                }
            }
        }
        return NONE;
    }

    private static boolean mayBeForDatadog(Tree annotations) {
        return IntStream.range(0, annotations.size())
                .anyMatch(at -> annotations.keyAt(at).startsWith("ad"));
    }

    /** Kubernetes allows no dots in a container's name, and each would double the spellings of its annotation. */
    private static String annotationName(Tree log) {
        return Objects.toString(NAME_IN_POD.text(log), "").replace('.', '-');
    }

    static @Nullable String labelledService(Tree log) {
        Tree labels = labels(log);
        String service = labels == null ? null : SERVICE.in(labels);
        return service == null || service.isBlank() ? null : service;
    }

    /** Datadog's tags for the container, by key. */
    static Map<String, String> tags(Tree log, @Nullable ImageName image) {
        Map<String, String> tags = new LinkedHashMap<>();
        TAGS.forEach(tag -> put(tags, tag.key(), tag.names().text(log)));
        addOwners(log, tags);
        String id = CONTAINER_ID.text(log);
        // Vector leaves the runtime's name in front, as in containerd://4f2a.
        put(tags, "container_id", id == null ? null : id.substring(id.lastIndexOf('/') + 1));
        String name = CONTAINER_NAME.text(log);
        put(tags, "container_name", name != null && name.startsWith("/") ? name.substring(1) : name);
        if (image != null) {
            put(tags, "image_name", image.name());
            put(tags, "short_image", image.shortName());
            put(tags, "image_tag", image.tag() == null ? IMAGE_TAG.text(log) : image.tag());
        }
        Tree labels = labels(log);
        if (labels != null) {
            LABEL_TAGS.forEach(label -> put(tags, label.tag(), label.in(labels)));
        }
        return tags;
    }

    private static void addOwners(Tree log, Map<String, String> tags) {
        String owner = OWNER.text(log);
        int slash = owner == null ? -1 : owner.indexOf('/');
        String kind = owner == null || slash < 0 ? OWNER_KIND.text(log) : owner.substring(0, slash);
        String key = kind == null ? null : OWNER_TAGS.get(kind);
        if (key != null) {
            put(tags, key, owner == null ? OWNER_NAME.text(log) : owner.substring(slash + 1));
        }
        put(tags, "kube_deployment", parentOf(tags.get("kube_replica_set"), REPLICA_SET));
        put(tags, "kube_cronjob", parentOf(tags.get("kube_job"), SCHEDULED_JOB));
    }

    private static @Nullable String parentOf(@Nullable String name, Pattern generated) {
        Matcher matcher = name == null ? null : generated.matcher(name);
        return matcher != null && matcher.matches() ? matcher.group(1) : null;
    }

    private static @Nullable Tree labels(Tree log) {
        for (Path path : LABELS) {
            if (path.get(log) instanceof Tree labels) {
                return labels;
            }
        }
        return null;
    }

    private static void put(Map<String, String> tags, String key, @Nullable String value) {
        if (value != null && !value.isBlank()) {
            tags.putIfAbsent(key, value);
        }
    }
}

package dev.millrace.rules.pipeline;

import static dev.millrace.rules.Rules.NOW;
import static dev.millrace.rules.Rules.json;
import static dev.millrace.rules.Rules.log;
import static dev.millrace.rules.Rules.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.grok.value.Path;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.Status;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.processor.Context;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShipperFieldsTest {
    private static final String IMAGE = "'registry.example:5000/db/postgres:16@sha256:4f'";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'kubernetes': {'namespace_name': 'depot', 'pod_name': 'db-0', 'container_name': 'db', 'host': 'n1',"
                        + " 'docker_id': '4f', 'container_image': " + IMAGE + ","
                        + " 'labels': {'app': 'db', 'app.kubernetes.io/name': 'stock'}}}",
                "{'kubernetes': {'pod_namespace': 'depot', 'pod_name': 'db-0', 'container_name': 'db',"
                        + " 'pod_node_name': 'n1', 'container_id': 'containerd://4f', 'container_image': " + IMAGE + ","
                        + " 'pod_labels': {'app.kubernetes.io/name': 'stock', 'app': 'db'}}}",
                "{'kubernetes': {'namespace': 'depot', 'pod': {'name': 'db-0'}, 'container': {'name': 'db'},"
                        + " 'node': {'name': 'n1'}, 'labels': {'app_kubernetes_io/name': 'stock'}},"
                        + " 'host': {'name': 'filebeat-x'}, 'container': {'id': '4f', 'image': {'name': " + IMAGE
                        + "}}}",
                "{'k8s.namespace.name': 'depot', 'k8s.pod.name': 'db-0', 'k8s.container.name': 'db', 'container.id': '4f',"
                        + " 'k8s.node.name': 'n1', 'k8s.pod.label.app.kubernetes.io/name': 'stock',"
                        + " 'container.image.name': 'registry.example:5000/db/postgres', 'container.image.tag': '16'}"
            })
    void everyShippersContainerGivesTheSameFields(String log) {
        Event event = preprocess(log);

        assertThat(List.of(event.source(), event.service(), event.host()))
                .containsExactly("postgresql", "postgres", "n1");
        assertThat(event.tags())
                .containsExactlyInAnyOrder(
                        "kube_namespace:depot",
                        "pod_name:db-0",
                        "kube_container_name:db",
                        "kube_node:n1",
                        "container_id:4f",
                        "image_name:registry.example:5000/db/postgres",
                        "short_image:postgres",
                        "image_tag:16",
                        "kube_app_name:stock");
    }

    @ParameterizedTest
    @CsvSource({
        "ReplicaSet/till-7d9c5b6f4d, kube_replica_set:till-7d9c5b6f4d kube_deployment:till",
        "ReplicaSet/till-canary, kube_replica_set:till-canary",
        "Job/count-29980440, kube_job:count-29980440 kube_cronjob:count"
    })
    void anOwnerNamesItsOwnOwnerOnlyIfItsNameWasGenerated(String owner, String tags) {
        assertThat(String.join(
                        " ",
                        preprocess("{'kubernetes': {'pod_owner': '" + owner + "'}}")
                                .tags()))
                .isEqualTo(tags);
    }

    @Test
    void whatIsExplicitBeatsALabelAndThatBeatsTheImage() {
        String pod = "'kubernetes': {'container_image': 'nginx', 'host': 'n1', 'labels': "
                + "{'tags.datadoghq.com/service': 'till', 'tags.datadoghq.com/env': 'test'}}";
        Event labelled = preprocess("{" + pod + "}");
        Event explicit =
                preprocess("{'ddsource': 's', 'service': 'v', 'host': 'h', 'ddtags': 'env:live', " + pod + "}");

        assertThat(labelled.service()).isEqualTo("till");
        assertThat(labelled.tags()).contains("env:test");
        assertThat(List.of(explicit.source(), explicit.service(), explicit.host()))
                .containsExactly("s", "v", "h");
        assertThat(explicit.tags()).contains("env:live").doesNotContain("env:test");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ad.datadoghq.com/till.logs", "ad_datadoghq_com/till_logs"})
    void aPodsAnnotationForDatadogBeatsItsImage(String name) {
        Event event =
                preprocess("{'kubernetes': {'container_name': 'till', 'container_image': 'shop', 'annotations': {'"
                        + name + "': '[{\\\"source\\\": \\\"java\\\", \\\"service\\\": \\\"pay\\\"}]'}}}");

        assertThat(List.of(event.source(), event.service())).containsExactly("java", "pay");
    }

    @Test
    void aContainersNameStandsInForAnImageThatIsNotKnown() {
        Event event = preprocess("{'ddsource': '', 'k8s.container.name': 'postgres'}");

        assertThat(List.of(event.source(), event.service())).containsExactly("postgresql", "postgres");
        assertThat(event.tags()).containsExactly("kube_container_name:postgres");
    }

    @Test
    void ecsNamesAreReadInsideAnEnvelopeThatHasAStatus() {
        Event event = preprocess("{'status': 'info', 'message': {'message': 'late', 'log': {'level': 'warn'},"
                + " 'host': {'name': 'n1'}, 'service': {'name': 'vans'}, 'trace': {'id': 'a1'}, 'span': {'id': 'b2'},"
                + " 'event': {'dataset': 'nginx.error'}, '@metadata': {'beat': 'filebeat'}}}");

        assertThat(List.of(
                        event.status(), event.host(), event.service(), event.traceId(), event.spanId(), event.source()))
                .containsExactly(Status.WARN, "n1", "vans", "a1", "b2", "nginx");
        assertThat(event.attributes().get("@metadata")).isNull();
    }

    @Test
    void priorityIsALevelOnlyInRsyslogsDocuments() {
        Event event = preprocess(
                "{'message': ' late', 'fromhost': 'n1', 'priority': 'err', 'timereported': '2027-01-02T09:59:59Z'}");

        assertThat(List.of(event.message(), event.host(), event.status(), event.timestamp()))
                .containsExactly("late", "n1", Status.ERROR, NOW - 1000);
        assertThat(preprocess("{'priority': 'critical'}").status()).isEqualTo(Status.INFO);
    }

    @Test
    void openTelemetrysAttributesFillTheStandardOnesAndReplaceNothing() {
        Tree attributes = preprocess("{'exception.type': 'NoVan', 'exception.message': 'none', 'error.message': 'own',"
                        + " 'http.request.method': 'GET', 'http.response.status_code': 503, 'url.path': '/vans',"
                        + " 'url.query': 'n=1', 'client.address': '192.0.2.1', 'network': 'lan'}")
                .attributes();

        assertThat(Stream.of("error.kind", "error.message", "http.method", "http.status_code", "http.url", "network")
                        .map(name -> Path.dotted(name).get(attributes)))
                .containsExactly("NoVan", "own", "GET", 503L, "/vans?n=1", "lan");
    }

    @Test
    void anEmptyListTurnsTheBuiltInNamesOffToo() {
        Preprocessing lists = Preprocessing.read(json("{'status': [], 'host': [], 'source': [], 'tags': []}"));
        String log = "{'log.level': 'error', 'host.name': 'n1', 'kubernetes': {'container_image': 'nginx'}}";
        Event event = new RuleSet(lists, TimeZones.UTC, List.of(), Limits.DEFAULTS)
                .preprocess(log(json(log).toString()), new Context());

        assertThat(event.status()).isEqualTo(Status.INFO);
        assertThat(event.host()).isNull();
        assertThat(event.source()).isNull();
        assertThat(event.tags()).isEmpty();
        assertThat(event.service()).isEqualTo("nginx");
    }

    private static Event preprocess(String log) {
        return rules().preprocess(log(json(log).toString()), new Context());
    }
}

package dev.millrace.benchmarks.suites;

import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.DiscardingEndpoint;
import dev.millrace.benchmarks.harness.PeerNode;
import dev.millrace.benchmarks.harness.RunningService;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.embedded.EmbeddedKafka;
import dev.millrace.embedded.Ports;
import java.net.URI;

/** The real service, in its default heap, on real Kafka. */
public final class ServiceSuite implements Suite {
    @Override
    public void run(Bench bench) throws Exception {
        Feed feed = new Feed(bench);
        try (EmbeddedKafka kafka = new EmbeddedKafka(bench.scratch("kafka"), Ports.pickPair()).start()) {
            try (DiscardingEndpoint endpoint = new DiscardingEndpoint();
                    RunningService service = start(bench, kafka, endpoint.address(), Discarding.TOPIC)) {
                new Discarding(bench, feed, kafka, service, endpoint).run();
            }
            try (PeerNode node = new PeerNode(bench);
                    RunningService service = start(bench, kafka, node.address(), Indexing.TOPIC)) {
                new Indexing(bench, feed, kafka, service, node).run();
            }
        }
    }

    private static RunningService start(Bench bench, EmbeddedKafka kafka, URI openSearch, String topic)
            throws Exception {
        RunningService service =
                RunningService.server(bench, kafka.address(), openSearch, Feed.CONFIGURATION.formatted(topic));
        service.api().json("POST", "/api/v1/logs/config/pipelines", Format.ACCESS.ours());
        return service;
    }
}

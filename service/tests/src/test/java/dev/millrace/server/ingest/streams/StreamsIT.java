package dev.millrace.server.ingest.streams;

import static dev.millrace.server.rules.userflows.TestFlows.FLOWS;
import static dev.millrace.server.rules.userflows.TestFlows.awaitStored;
import static dev.millrace.server.rules.userflows.TestFlows.create;
import static dev.millrace.server.rules.userflows.TestFlows.flow;
import static dev.millrace.server.rules.userflows.TestFlows.stored;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.Branches;
import dev.millrace.logs.DirectEvents;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.RejectReason;
import dev.millrace.logs.StreamId;
import dev.millrace.logs.StreamType;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.rules.flow.Variables;
import dev.millrace.rules.limits.EventLimits;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.plugin.DeadLetters;
import dev.millrace.runtime.plugin.PluginContext;
import dev.millrace.runtime.plugin.Registry;
import dev.millrace.server.ingest.indexing.StreamCatalog;
import dev.millrace.server.ingest.retention.Retention;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.RuleStore;
import dev.millrace.server.rules.indexes.Indexes;
import dev.millrace.server.rules.indexes.StreamRetention;
import dev.millrace.server.rules.userflows.Flows;
import dev.millrace.server.rules.userflows.TestFlows;
import dev.millrace.server.rules.userflows.graph.FlowDefinition;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.Backends;
import dev.millrace.server.testing.TestService;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StreamsIT {
    private static final StreamId SHOP = new StreamId(StreamType.TRACES, "shop");

    private final TestService service = TestService.shared();
    private final StreamWriter streams = service.flowService(StreamWriter.class);
    private final Api api = service.newOrganization();
    private final long now = System.currentTimeMillis();

    @Test
    void aStreamsFlowAppliesOnceAndNoLogSearchSeesIt() throws IOException {
        String id = create(api, flow("f", "in>out", "in source traces/shop", "out stream traces/by-{service}"));
        write(SHOP, false, "a");
        write(SHOP, true, "a");
        write(new StreamId(StreamType.METRICS, "shop"), true, "a");
        assertThat(stored(api)).containsExactly("metrics-shop a", "rejects unusable_stream", "traces-shop a");

        api.put(
                        FLOWS + "/" + id,
                        flow(
                                "f",
                                "in>out in>back",
                                "in source traces/shop",
                                "out stream traces/copy",
                                "back stream traces/shop"))
                .expect(200);
        api.post("/api/v2/logs/rejects/replay", "{}").expect(200);
        assertThat(stored(api)).containsExactly("metrics-shop a", "traces-copy a", "traces-shop a");
        assertThat(api.search("*")).isEmpty();

        api.put("/api/v2/logs/config/streams/retention", "{\"traces\":2}").expect(200);
        ActiveRules rules = rules();
        Retention.drop(
                Backends.store(),
                api.organization(),
                rules.get(Indexes.SETTING),
                rules.get(StreamRetention.SETTING),
                Instant.ofEpochMilli(now).plus(Duration.ofDays(3)));
        assertThat(stored(api)).containsExactly("metrics-shop a");
    }

    @Test
    void aDeliveryUnderAnOlderFlowTakesAllItsCopiesBack() throws IOException {
        String id = create(api, flow("f", "in>out", "in source traces/shop", "out stream traces/old"));
        write(SHOP, false, "early");
        Sink.Delivery stale = streams.into(api.organization(), SHOP, entries("late"), false);
        api.put(FLOWS + "/" + id, flow("f", "in>back", "in source traces/shop", "back stream traces/shop"))
                .expect(200);
        write(SHOP, false, "late");
        stale.attempt();
        write(SHOP, true, "early");
        assertThat(stored(api)).containsExactly("traces-shop early", "traces-shop late");
    }

    @Test
    void aScheduledFlowsRowsReachEachEndOnce() throws IOException {
        String id = create(
                api,
                flow("f", "in>out in>only>t", "in query", "out stream main", "only condition b", "t table owners"));
        ActiveRules rules = rules();
        FlowDefinition flow = rules.get(Flows.SETTING).flow(id).orElseThrow();
        for (boolean again : List.of(false, true)) {
            streams.through(api.organization(), rules, flow, entries("a", "b"), again, counts -> {})
                    .attempt();
        }
        assertThat(stored(api)).containsExactly("main a", "main b");
    }

    @Test
    void oneStreamTooManyBecomesAReject() throws IOException {

        List<Outcome> outcomes = new ArrayList<>();
        for (int i = 0; i <= StreamCatalog.MAX_STREAMS; i++) {
            Event event = new Event(now, new Tree());
            outcomes.add(Outcome.indexed(
                    DirectEvents.into(SHOP, "id" + i, event),
                    () -> 1,
                    new Outcome.Document(
                            event,
                            "app-" + i,
                            new EventLimits(Limits.DEFAULTS),
                            FacetFields.NONE,
                            new Outcome.Routing(StreamType.LOGS, false, false, "f", "out")),
                    null));
        }
        List<Outcome> passed = new ArrayList<>();
        new StreamCatalog(Backends.store(), (organization, stream) -> Optional.empty(), Clock.systemUTC())
                .guarding(batch -> () -> passed.addAll(batch.items()))
                .prepare(new Batch<>(api.organization(), outcomes, false))
                .attempt();
        assertThat(passed)
                .filteredOn(outcome -> outcome.document() == null)
                .singleElement()
                .satisfies(outcome -> {
                    assertThat(outcome.reject().reason()).isEqualTo(RejectReason.UNUSABLE_STREAM);
                    assertThat(outcome.branches().faults())
                            .extracting(Branches.Fault::node)
                            .containsExactly("out");
                });
    }

    @Test
    void anOperatorsFlowFeedsAStreamAndASpanThatComesTwiceIsStoredOnce() throws Exception {
        Instant start = Instant.ofEpochMilli(now - 5000);
        Tree span = new Tree()
                .put("traceId", "0af7")
                .put("spanId", "b7ad")
                .put("serviceName", "cart")
                .put("name", "GET")
                .put("startTime", start.plusNanos(7).toString());
        Options options = Options.of(Api.json("{\"type\":\"traces\",\"name\":\"shop\"}"), Variables.NONE);
        Sink<Event> sink = Registry.discover(getClass().getClassLoader())
                .sinks()
                .named("stream")
                .create(options, new Bound(api.organization(), streams));
        options.finish();
        for (long arrival : List.of(now, now + Duration.ofHours(23).toMillis())) {
            sink.prepare(new Batch<>("spans", List.of(new Event(arrival, span)), false))
                    .attempt();
        }
        awaitStored(api, "traces-shop");
        JsonNode document = TestFlows.documents(api, "traces-*").get(0).path("_source");
        assertThat(Instant.parse(document.path("timestamp").asText())).isEqualTo(start);
        assertThat(List.of("/service", "/trace_id", "/span_id", "/attributes/name"))
                .map(field -> document.at(field).asText())
                .containsExactly("cart", "0af7", "b7ad", "GET");
    }

    private ActiveRules rules() {
        return new RuleBook(
                        new RuleStore(service.node().database()),
                        Limits.DEFAULTS,
                        any -> new Resources(address -> null, name -> null))
                .latest(api.organization());
    }

    private void write(StreamId stream, boolean again, String... words) throws IOException {
        streams.into(api.organization(), stream, entries(words), again).attempt();
    }

    private List<StreamWriter.Entry> entries(String... words) {
        return Stream.of(words)
                .map(word -> {
                    Event event = new Event(now, new Tree());
                    event.setMessage(word);
                    return new StreamWriter.Entry(word, event);
                })
                .toList();
    }

    private record Bound(String organization, StreamWriter streams) implements PluginContext {
        @Override
        public String flow() {
            return "spans";
        }

        @Override
        public String id() {
            return "stream";
        }

        @Override
        public Path stateDirectory() {
            throw new UnsupportedOperationException();
        }

        @Override
        public DeadLetters deadLetters() {
            throw new UnsupportedOperationException();
        }

        @Override
        public LongAdder counter(String name) {
            return new LongAdder();
        }

        @Override
        public Clock clock() {
            return Clock.systemUTC();
        }

        @Override
        public Tree document(Event event) {
            return event.attributes();
        }

        @Override
        public <T> Optional<T> service(Class<T> type) {
            return Optional.of(streams).filter(type::isInstance).map(type::cast);
        }
    }
}

package dev.millrace.flowfiles.kafka;

import dev.millrace.connectors.kafka.CommitNote;
import dev.millrace.connectors.kafka.GroupReader;
import dev.millrace.connectors.kafka.KafkaCluster;
import dev.millrace.connectors.kafka.PartitionFeed;
import dev.millrace.connectors.kafka.ReadingPlan;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Source;
import dev.millrace.runtime.Threads;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The {@code kafka} source: a consumer for each topic. */
final class TopicSource implements Source<Event> {
    private record Subscribed(
            String topic, String group, Map<String, Object> settings, boolean startsAtEnd, RecordDecoder decoder) {}

    private final Brokers brokers;
    private final PluginContext context;
    private final List<Subscribed> topics = new ArrayList<>();
    private final List<GroupReader> readers = new CopyOnWriteArrayList<>();
    private @Nullable KafkaCluster cluster;

    TopicSource(Options options, PluginContext context) {
        this.brokers = new Brokers(options);
        this.context = context;
        options.needless("acknowledgments", "acknowledgments_timeout");
        for (Options topic : options.objects(options.required("topics"))) {
            topic.unsupported("compression");
            topics.add(new Subscribed(
                    Topic.nameOf(topic),
                    groupOf(topic, context),
                    ClientSettings.ofConsumer(topic),
                    startsAtEnd(topic),
                    new RecordDecoder(topic, context)));
        }
        if (topics.isEmpty() && options.has("topics")) {
            options.problem("topics", "must name at least one topic");
        }
    }

    static String groupOf(Options topic, PluginContext context) {
        return topic.text("group_id", "millrace-" + context.flow());
    }

    static boolean startsAtEnd(Options topic) {
        return topic.choice("auto_offset_reset", List.of("earliest", "latest"), "earliest")
                .equals("latest");
    }

    @Override
    public void open() throws IOException {
        KafkaCluster opened = brokers.open();
        opened.reportTo(FlowLossWatch.of(context));
        cluster = opened;
        topics.forEach(topic -> readers.add(new GroupReader(opened, topic.group(), topic.settings())));
    }

    @Override
    public void run(Inlet<Event> inlet) throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        try (KafkaCluster opened = Objects.requireNonNull(cluster)) {
            for (int i = 0; i < topics.size(); i++) {
                GroupReader reader = readers.get(i);
                ReadingPlan reading = readingOf(topics.get(i), opened, inlet);
                threads.add(Threads.watched(context.flow() + "-kafka-" + i, () -> reader.run(reading)));
            }
            threads.forEach(Thread::start);
            for (Thread thread : threads) {
                thread.join();
            }
        } finally {
            threads.forEach(Thread::interrupt);
        }
    }

    @Override
    public void stop() {
        readers.forEach(GroupReader::stop);
    }

    @Override
    public Optional<String> problem() {
        return readers.stream().flatMap(reader -> reader.problem().stream()).findFirst();
    }

    private ReadingPlan readingOf(Subscribed subscribed, KafkaCluster opened, Inlet<Event> inlet) {
        return new TopicReading(new Topic(subscribed.topic(), none -> {}), opened, subscribed.startsAtEnd(), inlet) {
            @Override
            public PartitionFeed open(TopicPartition partition, CommitNote note, long committed) {
                return new EventFeed(subscribed.decoder(), inlet, context);
            }
        };
    }
}

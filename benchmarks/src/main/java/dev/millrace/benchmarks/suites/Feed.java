package dev.millrace.benchmarks.suites;

import com.google.common.collect.Iterators;
import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Http;
import dev.millrace.benchmarks.harness.Load;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** The access log with fresh dates, sent to a service by either of its ways in. */
public final class Feed {
    /** The service's configuration for reading what {@link #produce} writes. */
    static final String CONFIGURATION = "kafka: {group: %1$s, partitions: 2, topics: [{name: %1$s, create: true}]}";

    private static final int LOGS_PER_REQUEST = 1_000;
    private static final Pattern DATE = Pattern.compile("\\[[^]]*]");
    static final DateTimeFormatter APACHE = DateTimeFormatter.ofPattern("'['dd/MMM/yyyy:HH:mm:ss Z']'", Locale.US);

    final List<String> lines;
    private final List<byte[]> requests;

    public Feed(Bench bench) {
        OffsetDateTime now = OffsetDateTime.now(ZoneOffset.UTC);
        lines = IntStream.range(0, bench.lines().size())
                .mapToObj(
                        i -> DATE.matcher(bench.lines().get(i)).replaceFirst(APACHE.format(now.minusSeconds(i % 600))))
                .toList();
        requests = Load.bodies(
                lines,
                LOGS_PER_REQUEST,
                logs -> logs.map(line -> Load.message(line).toString()).collect(Collectors.joining(",", "[", "]")));
    }

    /** Through the HTTP intake, in JSON arrays of a thousand as the Datadog Agent sends them. */
    public void post(Http api, int logs) throws Exception {
        Load.send(
                logs / LOGS_PER_REQUEST,
                4,
                number -> api.send("POST", "/api/v2/logs", "application/json", requests.get(number % requests.size())));
    }

    /** With a plain Kafka producer, a record for each log. */
    void produce(String kafka, String topic, int logs) {
        produce(kafka, topic, lines, logs);
    }

    static void create(String kafka, String topic) throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka))) {
            admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();
        }
    }

    static void produce(String kafka, String topic, List<String> lines, int logs) {
        produce(kafka, topic, Iterators.cycle(lines)::next, logs);
    }

    static void produce(String kafka, String topic, Supplier<String> lines, int logs) {
        Map<String, Object> settings = Map.of("bootstrap.servers", kafka, "batch.size", 256 * 1024, "linger.ms", 20);
        try (KafkaProducer<String, String> producer =
                new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            for (int i = 0; i < logs; i++) {
                producer.send(new ProducerRecord<>(topic, lines.get()));
            }
        }
    }
}

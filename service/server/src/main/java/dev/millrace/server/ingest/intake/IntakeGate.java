package dev.millrace.server.ingest.intake;

import dev.millrace.connectors.kafka.IntakeProducer;
import dev.millrace.connectors.kafka.IntakeRecord;
import dev.millrace.connectors.kafka.TopicRefusals;
import dev.millrace.connectors.kafka.TopicRefusals.Use;
import dev.millrace.server.identity.organizations.IntakeRates;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.rules.ActiveRules;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.RetriableException;
import org.eclipse.jetty.http.HttpStatus;

/** Lets requests through to Kafka while it can keep them. Otherwise shippers are told at once to try again. */
public final class IntakeGate {
    /** Labels that each log repeats can make a small request large. OTLP lets its largest grow to this. */
    private static final long MOST_BYTES_OF_A_REQUEST = 2L << 30;

    private final IntakeProducer producer;
    private final TopicKeeper topics;
    private final TopicRefusals refusals;
    private final Set<String> retrying = ConcurrentHashMap.newKeySet();
    private final IntakeRates rates;
    private final Supplier<Optional<String>> diskProblem;

    public IntakeGate(
            IntakeProducer producer,
            TopicKeeper topics,
            TopicRefusals refusals,
            Supplier<Optional<String>> diskProblem,
            IntakeRates rates) {
        this.rates = rates;
        this.producer = producer;
        this.topics = topics;
        this.refusals = refusals;
        this.diskProblem = diskProblem;
    }

    /** Why no log can be taken in at the moment. */
    public Optional<String> problem() {
        return diskProblem.get().or(topics::problem);
    }

    static int bodyLimit(ActiveRules rules) {
        return Math.min(rules.limits().intakeRequestBytes(), IntakeProducer.MAX_BODY_BYTES);
    }

    /** The way of one request, which may fill several records. It is admitted whole, with its first, or not at all. */
    final class Passage {
        private final String organization;
        private boolean admitted;
        private long bytes;

        Passage(String organization) {
            this.organization = organization;
        }

        void send(IntakeRecord record) {
            bytes += record.body().length();
            if (bytes > MOST_BYTES_OF_A_REQUEST) {
                throw new ApiException(
                        HttpStatus.PAYLOAD_TOO_LARGE_413,
                        "With their labels, the logs are over the limit of " + MOST_BYTES_OF_A_REQUEST + " bytes");
            }
            if (admitted) {
                requireDisk();
                rates.charge(organization, record.body().length());
            } else {
                admit(organization, record.body().length());
                admitted = true;
            }
            produce(organization, record);
        }
    }

    private void requireDisk() {
        if (diskProblem.get().isPresent()) {
            throw ApiException.unavailable("The disk is nearly full, so no logs are taken in");
        }
    }

    private void admit(String organization, int bytes) {
        requireDisk();
        if (topics.problem().isPresent()) {
            throw kafkaUnavailable();
        }
        if (topics.isRefused(organization)) {
            throw topicRefused();
        }
        rates.admit(organization, bytes);
    }

    /** A failing write can take seconds. So after one, a single request tries again, and the others hold no thread. */
    private void produce(String organization, IntakeRecord record) {
        String topic = IntakeRecord.topicOf(organization);
        boolean isRetry = refusals.has(topic, Use.WRITE);
        if (isRetry && !retrying.add(organization)) {
            throw topicRefused();
        }
        try {
            topics.ensure(organization);
            producer.send(organization, record);
            refusals.clear(topic, Use.WRITE);
        } catch (RecordTooLargeException e) {
            throw new ApiException(
                    HttpStatus.PAYLOAD_TOO_LARGE_413,
                    "The request is larger than Kafka allows; send it in smaller parts");
        } catch (KafkaException e) {
            refusals.note(topic, Use.WRITE, e);
            topics.checkSoon();
            throw e instanceof RetriableException ? kafkaUnavailable() : topicRefused();
        } finally {
            if (isRetry) {
                retrying.remove(organization);
            }
        }
    }

    private static ApiException topicRefused() {
        return ApiException.unavailable(
                "Kafka is not taking this organization's logs, so they were not accepted; try again");
    }

    private static ApiException kafkaUnavailable() {
        return ApiException.unavailable("Kafka is unavailable, so the logs were not accepted; try again");
    }
}

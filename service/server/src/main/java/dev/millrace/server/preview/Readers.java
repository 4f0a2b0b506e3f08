package dev.millrace.server.preview;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.millrace.connectors.kafka.KafkaCluster;
import dev.millrace.connectors.kafka.RangeReader;
import dev.millrace.server.api.ApiException;
import dev.millrace.server.intake.TopicKeeper;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpStatus;

/** Lends requests a reader of their organization's raw logs, to only a few at a time. */
final class Readers {
    private static final int PER_ORGANIZATION = 2;
    private static final int PER_NODE = 4;

    private final KafkaCluster kafka;
    private final TopicKeeper topics;
    private final Multiset<String> lent = HashMultiset.create();

    Readers(KafkaCluster kafka, TopicKeeper topics) {
        this.kafka = kafka;
        this.topics = topics;
    }

    <T> T with(String organization, Function<RangeReader, T> work) {
        take(organization);
        try (RangeReader reader = new RangeReader(kafka, topics.of(organization))) {
            return work.apply(reader);
        } finally {
            giveBack(organization);
        }
    }

    private synchronized void take(String organization) {
        if (lent.size() >= PER_NODE || lent.count(organization) >= PER_ORGANIZATION) {
            throw new ApiException(
                    HttpStatus.TOO_MANY_REQUESTS_429, "Too many previews are running; try again in a moment");
        }
        lent.add(organization);
    }

    private synchronized void giveBack(String organization) {
        lent.remove(organization);
    }
}

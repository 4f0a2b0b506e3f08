package dev.millrace.server.config;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.millrace.rules.event.RawLog;
import io.dropwizard.util.Duration;
import io.dropwizard.validation.ValidationMethod;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * @param properties Kafka's own client properties, such as those for TLS and SASL
 * @param group the start of the consumer groups' names
 * @param partitions of each topic that the service creates, and so how many nodes can share one organization
 */
public record KafkaSettings(
        @NotEmpty String bootstrapServers,
        @NotNull Map<String, String> properties,
        @NotEmpty String group,
        @Min(1) int partitions,
        @NotNull Duration retention,
        @NotNull List<@Valid @NotNull OutsideTopic> topics) {

    /**
     * A topic that other programs write.
     *
     * @param organization an organization's id; the operator's by default
     * @param create whether the service creates the topic if it is missing
     */
    public record OutsideTopic(
            @NotNull
            @Pattern(
                    regexp = "(?!millrace\\.)[a-zA-Z0-9._-]{1,249}",
                    message = "must be a topic name that does not start with 'millrace.'")
            String name,

            @Nullable String organization,
            boolean create,
            @Nullable String source,
            @Nullable String service,
            @Nullable List<@NotEmpty String> tags) {

        public RawLog.Shipper shipper() {
            return new RawLog.Shipper(source, service, null, tags == null ? List.of() : List.copyOf(tags));
        }
    }

    @JsonIgnore
    @ValidationMethod(message = "kafka.topics names a topic twice")
    public boolean isEachTopicBoundOnce() {
        return topics.stream().map(OutsideTopic::name).distinct().count() == topics.size();
    }

    @Override
    public String toString() {
        return bootstrapServers;
    }
}

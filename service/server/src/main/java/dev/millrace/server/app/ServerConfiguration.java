package dev.millrace.server.app;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.opensearch.OpenSearchSettings;
import dev.millrace.connectors.prometheus.PromQl;
import dev.millrace.connectors.shippers.ElasticsearchBulk;
import dev.millrace.rules.limits.Limits;
import dev.millrace.server.platform.config.KafkaSettings;
import dev.millrace.server.platform.config.ListenerSettings;
import dev.millrace.server.platform.config.OtlpSettings;
import dev.millrace.server.query.sql.SqlSettings;
import dev.millrace.server.routing.archives.ArchiveOptions;
import io.dropwizard.core.Configuration;
import io.dropwizard.core.server.DefaultServerFactory;
import io.dropwizard.core.server.SimpleServerFactory;
import io.dropwizard.db.DataSourceFactory;
import io.dropwizard.jetty.ConnectorFactory;
import io.dropwizard.jetty.HttpConnectorFactory;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Pattern;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The service's settings. Their defaults are in {@code defaults.yml}. */
public final class ServerConfiguration extends Configuration {
    // Enough to keep every core busy while other batches wait for OpenSearch, and few enough for a 512 MB heap.
    private static final int DEFAULT_WORKERS = Math.min(Runtime.getRuntime().availableProcessors() + 1, 6);

    @Valid
    public final DataSourceFactory database;

    @Valid
    public final KafkaSettings kafka;

    public final OpenSearchSettings opensearch;

    public final OtlpSettings otlp;

    public final List<ListenerSettings> listeners;

    /** What the bulk route tells shippers that it is. */
    @Pattern(regexp = "\\d+\\.\\d+\\.\\d+", message = "must be a version such as 8.19.0")
    public final String elasticsearchVersion;

    @Min(1)
    public final int shards;

    /** Of each new daily index. By default they follow the cluster. */
    @Min(0)
    public final @Nullable Integer replicas;

    @Min(1)
    public final int workers;

    public final Limits limits;

    @Valid
    public final SqlSettings sql;

    @Valid
    public final FlexConfiguration flex;

    /** A MaxMind or DB-IP file to use instead of the bundled database. */
    public final @Nullable Path geoipDatabase;

    /** CIDR blocks that users' destinations may be in though they are not public, and reach without TLS. */
    public final List<String> allowedNetworks;

    public final ArchiveOptions archives;

    /** A flow file, or a folder of them, to run beside the built-in flow. */
    public final @Nullable Path flows;

    /** Their {@code data-prepper-config.yaml}, if it is not in its usual place. */
    public final @Nullable Path flowSettings;

    /** The server that each organization's scheduled flows may ask with PromQL, by the organization's id. */
    public final Map<String, PromQl.Server> prometheus;

    @JsonCreator
    ServerConfiguration(
            @JsonProperty("database") DataSourceFactory database,
            @JsonProperty("kafka") KafkaSettings kafka,
            @JsonProperty("opensearch") OpenSearchSettings opensearch,
            @JsonProperty("otlp") OtlpSettings otlp,
            @JsonProperty("listeners") List<ListenerSettings> listeners,
            @JsonProperty("elasticsearchVersion") @Nullable String elasticsearchVersion,
            @JsonProperty("shards") int shards,
            @JsonProperty("replicas") @Nullable Integer replicas,
            @JsonProperty("workers") @Nullable Integer workers,
            @JsonProperty("allowedNetworks") @Nullable List<String> allowedNetworks,
            @JsonProperty("archives") ArchiveOptions archives,
            @JsonProperty("flows") @Nullable Path flows,
            @JsonProperty("flowSettings") @Nullable Path flowSettings,
            @JsonProperty("sql") SqlSettings sql,
            @JsonProperty("flex") FlexConfiguration flex,
            @JsonProperty("prometheus") @Nullable Map<String, PromQl.Server> prometheus,
            @JsonProperty("limits") JsonNode limits,
            @JsonProperty("geoipDatabase") @Nullable Path geoipDatabase) {
        this.database = database;
        this.kafka = kafka;
        this.opensearch = opensearch;
        this.otlp = otlp;
        this.listeners = List.copyOf(listeners);
        this.elasticsearchVersion = Objects.requireNonNullElse(elasticsearchVersion, ElasticsearchBulk.USUAL_VERSION);
        this.shards = shards;
        this.replicas = replicas;
        this.sql = sql;
        this.flex = flex;
        this.prometheus = prometheus == null ? Map.of() : prometheus;
        this.flows = flows;
        this.flowSettings = flowSettings;
        this.allowedNetworks = allowedNetworks == null ? List.of() : allowedNetworks;
        this.archives = archives;
        this.workers = workers == null ? DEFAULT_WORKERS : workers;
        this.limits = Limits.read(limits);
        this.geoipDatabase = geoipDatabase;
    }

    /** Where the API listens, so that a listener is by default open to no more senders than that. */
    InetAddress apiHost() throws UnknownHostException {
        ConnectorFactory first = getServerFactory() instanceof SimpleServerFactory simple
                ? simple.getConnector()
                : ((DefaultServerFactory) getServerFactory())
                        .getApplicationConnectors()
                        .get(0);
        return InetAddress.getByName(
                Objects.requireNonNullElse(((HttpConnectorFactory) first).getBindHost(), "0.0.0.0"));
    }
}

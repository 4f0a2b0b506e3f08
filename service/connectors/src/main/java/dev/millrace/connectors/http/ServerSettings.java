package dev.millrace.connectors.http;

import dev.millrace.connectors.compression.Compression;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How an {@link EmbeddedServer} listens.
 *
 * @param bind null for all interfaces
 * @param port 0 for any that is free
 * @param compression of a body that names no {@code Content-Encoding}
 */
public record ServerSettings(
        @Nullable BindAddress bind,
        int port,
        @Nullable Tls tls,
        @Nullable BasicAuth auth,
        Health health,
        Compression compression,
        Limits limits) {

    /** Whether there is a {@code /health}, and whether it needs the password. */
    public enum Health {
        OFF,
        AUTHENTICATED,
        OPEN
    }

    /**
     * @param timeout from a request's head to its reply
     * @param requestBytes of a body, both as sent and inflated
     * @param pendingRequests how many may be unanswered beyond {@code threads}
     */
    public record Limits(Duration timeout, int requestBytes, int connections, int threads, int pendingRequests) {
        public static final Limits DEFAULT = new Limits(Duration.ofSeconds(10), 10 << 20, 500, 200, 1024);

        public BodyReader.Limit body() {
            return new BodyReader.Limit(requestBytes, "max_request_length");
        }

        public Limits with(Duration otherTimeout, int otherRequestBytes) {
            return new Limits(otherTimeout, otherRequestBytes, connections, threads, pendingRequests);
        }
    }

    /** With the default limits, and no {@code /health}. */
    public static ServerSettings of(@Nullable BindAddress bind, int port, @Nullable Tls tls, @Nullable BasicAuth auth) {
        return new ServerSettings(bind, port, tls, auth, Health.OFF, Compression.NONE, Limits.DEFAULT);
    }

    public ServerSettings with(Limits other) {
        return new ServerSettings(bind, port, tls, auth, health, compression, other);
    }
}

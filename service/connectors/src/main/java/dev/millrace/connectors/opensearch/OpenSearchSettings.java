package dev.millrace.connectors.opensearch;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a cluster.
 *
 * @param caCertificate a PEM file of the authorities to trust instead of the JVM's
 */
public record OpenSearchSettings(
        List<URI> hosts,
        @Nullable String username,
        @Nullable String password,
        @Nullable Path caCertificate) {

    public OpenSearchSettings {
        if (hosts.isEmpty()) {
            throw new IllegalArgumentException("hosts needs at least one address");
        }
        for (URI host : hosts) {
            if (host.getHost() == null || !List.of("http", "https").contains(String.valueOf(host.getScheme()))) {
                throw new IllegalArgumentException("an OpenSearch address looks like http://host:9200");
            }
            if (host.getUserInfo() != null) {
                throw new IllegalArgumentException("credentials belong in username and password, not in the address");
            }
        }
        if ((username == null) != (password == null)) {
            throw new IllegalArgumentException("username and password go together");
        }
    }

    public static OpenSearchSettings of(URI host) {
        return new OpenSearchSettings(List.of(host), null, null, null);
    }

    @Override
    public String toString() {
        return hosts.toString();
    }
}

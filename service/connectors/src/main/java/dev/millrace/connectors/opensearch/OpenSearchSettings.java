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
            if (String.valueOf(host.getAuthority()).contains("@")) {
                throw new IllegalArgumentException("credentials belong in username and password, not in the address");
            }
            if (!hasHost(host) || !List.of("http", "https").contains(String.valueOf(host.getScheme()))) {
                throw new IllegalArgumentException("an OpenSearch address looks like http://host:9200");
            }
        }
        if ((username == null) != (password == null)) {
            throw new IllegalArgumentException("username and password go together");
        }
    }

    public static OpenSearchSettings of(URI host) {
        return new OpenSearchSettings(List.of(host), null, null, null);
    }

    /** Containers are often named with an underscore, which {@link URI} does not take for a host. */
    private static boolean hasHost(URI address) {
        return address.getHost() != null
                || address.getAuthority() != null && address.getAuthority().matches("[\\w.-]+(:\\d{1,5})?");
    }

    @Override
    public String toString() {
        return hosts.toString();
    }
}

package dev.millrace.server.platform.config;

import dev.millrace.connectors.http.BindAddress;
import dev.millrace.connectors.http.Tls;
import dev.millrace.connectors.sockets.SocketSettings;
import dev.millrace.connectors.sockets.SocketSettings.Protocol;
import dev.millrace.connectors.sockets.SocketSettings.Transport;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A port for syslog, plain lines or Beats.
 *
 * @param host the API's by default
 * @param organization an organization's id; the operator's by default
 * @param requireKey whether each message names its organization by beginning with an API key
 * @param clientCaFile the authorities of which each client must show a certificate
 * @param optional whether the service starts without it if the port is taken
 */
public record ListenerSettings(
        Protocol protocol,
        @Nullable InetAddress host,
        int port,
        Set<Transport> transports,
        @Nullable String organization,
        boolean requireKey,
        @Nullable Path certificateFile,
        @Nullable Path keyFile,
        @Nullable Path clientCaFile,
        @Nullable String source,
        @Nullable String service,
        List<String> tags,
        Integer maxConnections,
        boolean optional) {
    public static final int SYSLOG_PORT = 5514;
    public static final int BEATS_PORT = 5044;

    private static final int MAX_PORT = 65_535;

    public ListenerSettings {
        require(protocol != null, "needs a protocol: syslog, lines or beats");
        require(port >= 1 && port <= MAX_PORT, "needs a port from 1 to " + MAX_PORT);
        require((certificateFile == null) == (keyFile == null), "needs both certificateFile and keyFile, or neither");
        require(clientCaFile == null || keyFile != null, "needs certificateFile and keyFile for its clientCaFile");
        require(!requireKey || organization == null, "has an organization or requireKey, not both");
        require(!requireKey || protocol != Protocol.BEATS, "cannot require a key of Beats, which send none");
        transports = transports == null
                ? SocketSettings.usualTransports(protocol, keyFile != null || requireKey)
                : Set.copyOf(transports);
        require(!transports.isEmpty(), "needs one of the transports tcp and udp");
        require(
                !transports.contains(Transport.UDP) || (protocol != Protocol.BEATS && keyFile == null && !requireKey),
                "cannot have udp together with Beats, TLS or requireKey");
        tags = tags == null ? List.of() : List.copyOf(tags);
        maxConnections = Objects.requireNonNullElse(maxConnections, SocketSettings.USUAL_CONNECTIONS);
        require(maxConnections > 0, "needs a maxConnections of at least 1");
    }

    /** In logs and metrics, such as {@code syslog-5514}. One that only has UDP may share its port with another. */
    public String name() {
        return protocol.label() + "-" + port + (transports.contains(Transport.TCP) ? "" : "-udp");
    }

    public SocketSettings socket(InetAddress usualHost) {
        Tls tls = certificateFile == null || keyFile == null ? null : Tls.ofPem(certificateFile, keyFile, null);
        BindAddress bind = new BindAddress(host == null ? usualHost : host);
        return new SocketSettings(protocol, transports, bind, port, tls, clientCaFile, maxConnections);
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException("A listener " + rule);
        }
    }
}

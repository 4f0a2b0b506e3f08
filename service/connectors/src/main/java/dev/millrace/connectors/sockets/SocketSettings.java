package dev.millrace.connectors.sockets;

import dev.millrace.connectors.http.BindAddress;
import dev.millrace.connectors.http.Tls;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link SocketListener} listens.
 *
 * @param bind null for all interfaces
 * @param port 0 for any that is free
 * @param tls for TCP
 * @param clientCa a PEM file of the authorities of which each client must show a certificate
 */
public record SocketSettings(
        Protocol protocol,
        Set<Transport> transports,
        @Nullable BindAddress bind,
        int port,
        @Nullable Tls tls,
        @Nullable Path clientCa,
        int connections) {
    public static final int USUAL_CONNECTIONS = 2000;

    public enum Protocol {
        /** Messages that end with their line, or that begin with their length. */
        SYSLOG,
        /** A log on each line, as text or JSON. */
        LINES,
        /** Lumberjack version 2. */
        BEATS;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Transport {
        TCP,
        UDP
    }

    /** Syslog senders use either transport. A port with TLS does not also take what is not encrypted. */
    public static Set<Transport> usualTransports(Protocol protocol, boolean secured) {
        return protocol == Protocol.SYSLOG && !secured ? Set.of(Transport.TCP, Transport.UDP) : Set.of(Transport.TCP);
    }
}

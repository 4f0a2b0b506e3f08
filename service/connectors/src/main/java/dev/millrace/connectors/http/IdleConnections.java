package dev.millrace.connectors.http;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.io.Connection;

/**
 * Closes connections that hold a place without a request under way. An idle timeout alone would not do: a sender that
 * drips its head or its handshake is never idle.
 */
final class IdleConnections implements Connection.Listener {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final Duration PATIENCE_WHEN_FULL = Duration.ofSeconds(2);
    private static final long BUSY = Long.MIN_VALUE;

    private final Map<Connection, Long> waitingSince = new ConcurrentHashMap<>();
    private final int limit;

    IdleConnections(int limit) {
        this.limit = limit;
    }

    @Override
    public void onOpened(Connection connection) {
        waitingSince.put(connection, System.nanoTime());
    }

    @Override
    public void onClosed(Connection connection) {
        waitingSince.remove(connection);
    }

    void requestBegins(Connection connection) {
        waitingSince.replace(connection, BUSY);
    }

    void requestEnds(Connection connection) {
        waitingSince.replace(connection, System.nanoTime());
    }

    void sweep() {
        long patience = (waitingSince.size() >= limit ? PATIENCE_WHEN_FULL : PATIENCE).toNanos();
        long now = System.nanoTime();
        waitingSince.forEach((connection, since) -> {
            if (since != BUSY && now - since > patience) {
                connection.getEndPoint().close();
            }
        });
    }
}

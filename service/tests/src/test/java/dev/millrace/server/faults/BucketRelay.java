package dev.millrace.server.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.embedded.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Stands between one node and S3Proxy. It passes bytes on as they are, since a {@link Proxy} would change the headers that
 * a request's signature covers.
 */
final class BucketRelay implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 * 1024;

    /** Sees each request before the bucket does. A throw closes the connection. */
    @FunctionalInterface
    interface Gate {
        Gate OPEN = request -> {};

        /** @param request its first line, such as {@code PUT /flex/_fresh/… HTTP/1.1} */
        void pass(String request) throws IOException, InterruptedException;
    }

    private final ServerSocket server = new ServerSocket(0, 0, InetAddress.getByName(Ports.LOOPBACK));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final URI upstream;
    private volatile Gate gate = Gate.OPEN;

    BucketRelay(URI upstream) throws IOException {
        this.upstream = upstream;
        threads.execute(this::acceptAll);
    }

    URI address() {
        return Ports.http(server.getLocalPort());
    }

    void guard(Gate other) {
        gate = other;
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
    }

    private void acceptAll() {
        try {
            while (true) {
                Socket node = server.accept();
                threads.execute(() -> relayRequests(node));
            }
        } catch (IOException closed) {
            // The run is over.
        }
    }

    private void relayRequests(Socket node) {
        try (node;
                Socket bucket = new Socket(upstream.getHost(), upstream.getPort())) {
            node.setTcpNoDelay(true);
            bucket.setTcpNoDelay(true);
            threads.execute(() -> relayReplies(bucket, node));
            byte[] buffer = new byte[BUFFER_BYTES];
            for (int read; (read = node.getInputStream().read(buffer)) > 0; ) {
                // A client waits for each reply, so a request starts a read.
                String start = new String(buffer, 0, read, ISO_8859_1).split("\r\n", 2)[0];
                if (start.endsWith(" HTTP/1.1")) {
                    gate.pass(start);
                }
                bucket.getOutputStream().write(buffer, 0, read);
            }
        } catch (IOException | InterruptedException cutOff) {
            // Both sides see the connection close.
        }
    }

    private static void relayReplies(Socket bucket, Socket node) {
        try (node) {
            bucket.getInputStream().transferTo(node.getOutputStream());
        } catch (IOException cutOff) {
            // Both sides see the connection close.
        }
    }
}

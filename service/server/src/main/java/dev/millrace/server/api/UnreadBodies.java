package dev.millrace.server.api;

import com.google.common.io.ByteStreams;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads away the rest of a refused request, after the refusal has been sent. Many clients look at the reply only once
 * they have written everything, and to them a connection closed early is a network fault that is worth repeating.
 */
final class UnreadBodies extends HttpFilter {
    private static final long serialVersionUID = 1L;
    private static final Logger LOG = LoggerFactory.getLogger(UnreadBodies.class);
    private static final long MOST_BYTES = 256L * 1024 * 1024;
    private static final int MOST_THREADS = 16;

    private final Semaphore threads = new Semaphore(MOST_THREADS);

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        chain.doFilter(request, response);
        boolean refused = response.getStatus() >= HttpServletResponse.SC_BAD_REQUEST
                && response.getStatus() != HttpServletResponse.SC_REQUEST_TIMEOUT;
        // A client that sends Expect watches for an early reply.
        if (refused && response.isCommitted() && request.getHeader("Expect") == null && threads.tryAcquire()) {
            try {
                ByteStreams.exhaust(ByteStreams.limit(request.getInputStream(), MOST_BYTES));
            } catch (IOException e) {
                LOG.debug("The client left before the end of its refused request", e);
            } finally {
                threads.release();
            }
        }
    }
}

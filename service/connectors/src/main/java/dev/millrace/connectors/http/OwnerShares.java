package dev.millrace.connectors.http;

import dev.millrace.runtime.Threads;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.http.HttpStatus;

/**
 * Keeps one {@linkplain Endpoint#ownerOf owner's} requests from taking a server's connections or threads. Each owner's
 * are carried out on threads of its own, which end when they are idle.
 */
public final class OwnerShares {
    private static final int IDLE_SECONDS = 10;

    private final String server;
    private final int connections;
    private final int threadsEach;
    private final Map<String, Executor> threads = new HashMap<>();
    private final Map<String, Integer> unansweredByOwner = new HashMap<>();
    private int unanswered;

    public OwnerShares(String server, int connections, int threadsEach) {
        this.server = server;
        this.connections = connections;
        this.threadsEach = threadsEach;
    }

    /**
     * Counts a request until {@link #leave}, and returns where it is to be carried out. An owner may have twice as many
     * as there is still room for, so several greedy ones leave some room too.
     */
    public synchronized Executor enter(String owner) throws Refusal {
        if (unansweredByOwner.getOrDefault(owner, 0) >= Math.max(1, 2L * (connections - unanswered))) {
            throw new Refusal(HttpStatus.TOO_MANY_REQUESTS_429, "Too many of your requests are waiting; try again");
        }
        unanswered++;
        unansweredByOwner.merge(owner, 1, Integer::sum);
        return threadsOf(owner);
    }

    /** For work that is not counted. */
    public synchronized Executor threadsOf(String owner) {
        return threads.computeIfAbsent(owner, this::newThreads);
    }

    public synchronized void leave(String owner) {
        unanswered--;
        unansweredByOwner.merge(owner, -1, Integer::sum);
    }

    private Executor newThreads(String owner) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threadsEach,
                threadsEach,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                work -> Threads.daemon(server + "-" + owner, work));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}

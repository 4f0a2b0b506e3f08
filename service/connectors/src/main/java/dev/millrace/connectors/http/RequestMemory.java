package dev.millrace.connectors.http;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * The memory that unanswered requests may take together. Those of one {@linkplain Endpoint#ownerOf owner} may take twice
 * as much as they leave free, which is two thirds at most.
 */
public final class RequestMemory {
    /** The intake and all other servers of the process share it. */
    public static final RequestMemory SHARED =
            new RequestMemory(Runtime.getRuntime().maxMemory() / 4);

    /** The owner of the requests to the sources of flow files, which have no organization. */
    public static final String FLOW_FILES = "flow files";

    private static final long SHORT_FOR_NANOS = Duration.ofSeconds(1).toNanos();

    private final long total;
    private final Map<String, Long> usedByOwner = new HashMap<>();
    private long used;
    private final Map<String, Long> deniedAtByOwner = new HashMap<>();
    private volatile @Nullable String defaultOwner;

    public RequestMemory(long total) {
        this.total = total;
    }

    /** From now on, requests without an owner count as this one's, so that they leave room for the others. */
    public void setDefaultOwner(String owner) {
        defaultOwner = owner;
    }

    /** One request's share. */
    public final class Claim implements Memory {
        private final @Nullable String owner;
        private long bytes;
        private boolean released;

        public Claim(@Nullable String owner) {
            this.owner = owner == null ? defaultOwner : owner;
        }

        /** Never waits, or requests that each hold a part would wait for each other. */
        @Override
        public void reserve(long more) throws Refusal {
            synchronized (RequestMemory.this) {
                if (!tryReserve(more)) {
                    // Its memory is freed now, so that one of several requests that grow together can still finish.
                    release();
                    throw new Refusal(HttpStatus.TOO_MANY_REQUESTS_429, "Other requests take up the memory; try again");
                }
            }
        }

        /**
         * Returns false if other requests hold the memory.
         *
         * @throws Refusal if it would be too much even without them
         */
        public boolean tryReserve(long more) throws Refusal {
            synchronized (RequestMemory.this) {
                long most = owner == null ? total : total / 3 * 2;
                if (bytes + more > most) {
                    throw new Refusal(
                            HttpStatus.PAYLOAD_TOO_LARGE_413,
                            "The request needs more than the " + (most >> 20) + " MB of memory that requests have");
                }
                if (released || used + more > total || isOverShare(more)) {
                    if (!released && owner != null) {
                        deniedAtByOwner.put(owner, System.nanoTime());
                    }
                    return false;
                }
                add(more);
                return true;
            }
        }

        public boolean isEmpty() {
            synchronized (RequestMemory.this) {
                return bytes == 0;
            }
        }

        /** Whether this claim's owner was denied memory within the last second. */
        public boolean ownerIsShort() {
            synchronized (RequestMemory.this) {
                Long deniedAt = deniedAtByOwner.get(owner);
                return deniedAt != null && System.nanoTime() - deniedAt < SHORT_FOR_NANOS;
            }
        }

        /** Whether this claim's owner holds more than all others together. */
        public boolean ownerHoldsMost() {
            synchronized (RequestMemory.this) {
                return 2 * usedByOwner.getOrDefault(owner, 0L) > used;
            }
        }

        public void release() {
            synchronized (RequestMemory.this) {
                add(-bytes);
                released = true;
            }
        }

        private boolean isOverShare(long more) {
            // A request that gives memory back is never refused for it.
            return owner != null && more > 0 && usedByOwner.getOrDefault(owner, 0L) + more > 2 * (total - used - more);
        }

        private void add(long more) {
            used += more;
            bytes += more;
            if (owner != null) {
                usedByOwner.merge(owner, more, Long::sum);
            }
        }
    }
}

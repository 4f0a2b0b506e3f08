package dev.millrace.logs.store;

import dev.millrace.logs.StreamType;
import java.io.Closeable;
import java.util.List;

/** Some streams' logs of a time range, as they were at one moment. SQL reads these, and every scan sees the same logs. */
public interface Snapshot extends Closeable {
    /** Epoch milliseconds beyond any log's, for the open end of a range. */
    long FAR = Long.MAX_VALUE / 2;

    /**
     * @param names of streams, or {@code *} for all
     * @param from epoch milliseconds, included, unlike {@code to}
     * @param deadline by {@link System#nanoTime}; scans fail after it
     * @param movedDays as in a {@link LogSearch.Request}
     */
    record Request(
            String organization,
            StreamType type,
            List<String> names,
            long from,
            long to,
            long deadline,
            List<String> movedDays) {
        public Request {
            if (!names.stream().allMatch(LogSearch.Request::isIndexName)) {
                throw new IllegalArgumentException("Not names of streams: " + names);
            }
        }

        public Request(String organization, StreamType type, List<String> names, long from, long to, long deadline) {
            this(organization, type, names, from, to, deadline, List.of());
        }

        public Request without(List<String> days) {
            return new Request(organization, type, names, from, to, deadline, days);
        }
    }

    DocumentScan documents(Narrowing narrowing, DocumentScan.Order order, DocumentScan.Parts parts);

    /**
     * @param grain the milliseconds to which timestamps are rounded down. If it is 1, hardly two logs share a group, and so
     *     each is read as its own, in the order
     */
    GroupScan groups(Narrowing narrowing, List<GroupScan.Key> keys, long grain, DocumentScan.Order order);
}

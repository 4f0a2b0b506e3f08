package dev.millrace.logs.store;

import dev.millrace.logs.StoredLog;
import dev.millrace.rules.query.Query;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Pages through the logs that a query selects, by time and then by id. */
public interface LogSearch {
    /** A place in the order of logs. */
    record Position(long timestamp, String id) {}

    /**
     * @param indexes names, or {@code *} for all
     * @param from epoch milliseconds, included, as is {@code to}
     * @param after the {@link PageEnd#next} of the page before
     * @param tier the only one to read, if any
     * @param movedDays the {@linkplain StoredDay#name names} of days to leave out, because another tier has their logs now
     */
    record Request(
            String organization,
            List<String> indexes,
            Query query,
            long from,
            long to,
            boolean ascending,
            int limit,
            @Nullable Position after,
            @Nullable Tier tier,
            List<String> movedDays) {
        /** A store may put the names into a URL, of which OpenSearch reads 4 KB. */
        public static final int MAX_INDEXES = 30;

        private static final Pattern INDEX = Pattern.compile("\\*|[a-z0-9_-]{1,80}");

        public Request {
            if (limit < 1 || indexes.isEmpty() || indexes.size() > MAX_INDEXES) {
                throw new IllegalArgumentException("A search needs a limit, and 1 to " + MAX_INDEXES + " indexes");
            }
            if (!indexes.stream().allMatch(Request::isIndexName)) {
                throw new IllegalArgumentException("Not names of indexes: " + indexes);
            }
        }

        public Request(
                String organization,
                List<String> indexes,
                Query query,
                long from,
                long to,
                boolean ascending,
                int limit,
                @Nullable Position after) {
            this(organization, indexes, query, from, to, ascending, limit, after, null, List.of());
        }

        public Request page(int size, @Nullable Position start) {
            return new Request(organization, indexes, query, from, to, ascending, size, start, tier, movedDays);
        }

        public Request between(long first, long last) {
            return new Request(organization, indexes, query, first, last, ascending, limit, after, tier, movedDays);
        }

        public Request in(List<String> names) {
            return new Request(organization, names, query, from, to, ascending, limit, after, tier, movedDays);
        }

        public Request matchingNothing() {
            return new Request(organization, indexes, new Query.Not(Query.all()), from, to, ascending, limit, after);
        }

        public Request without(List<String> days) {
            return new Request(organization, indexes, query, from, to, ascending, limit, after, tier, days);
        }

        /** The order in which this request lists logs. */
        public Comparator<Position> order() {
            Comparator<Position> oldestFirst =
                    Comparator.comparingLong(Position::timestamp).thenComparing(Position::id);
            return ascending ? oldestFirst : oldestFirst.reversed();
        }

        public static boolean isIndexName(String name) {
            return INDEX.matcher(name).matches();
        }
    }

    /**
     * @param next where the following page starts; null on the last
     * @param timedOut whether the time ran out before the page was full. Nothing before {@code next} is missing
     */
    record PageEnd(@Nullable Position next, boolean timedOut) {}

    /** Takes the logs of a page one at a time. The memory of each is given back afterwards. */
    @FunctionalInterface
    interface Receiver {
        /** Returns false to end the page after this log. */
        boolean accept(StoredLog log);
    }

    /** @throws IOException if the store, or any part of it, does not answer */
    PageEnd search(Request request, Receiver receiver) throws IOException;
}

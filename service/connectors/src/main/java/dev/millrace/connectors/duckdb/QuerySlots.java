package dev.millrace.connectors.duckdb;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Bounds the queries that run at once, and shares the slots fairly. No organization can take every slot, nor hold many
 * threads in waiting, and the last free slot is only for one that has none.
 */
public final class QuerySlots {
    private static final int MAX_WAITING = 16;

    /** An organization's scheduled queries and its ad hoc ones take turns. */
    public record Lane(String organization, boolean scheduled) {}

    private static final class Ticket {
        final Lane lane;
        boolean granted;

        Ticket(Lane lane) {
            this.lane = lane;
        }
    }

    private final int total;
    private final int share;
    private final Duration patience;
    private final Function<String, RuntimeException> busy;
    private final Multiset<String> running = HashMultiset.create();
    private final List<Ticket> waiting = new ArrayList<>();
    private final Map<String, Long> turnOfOrganization = new HashMap<>();
    private final Map<Lane, Long> turnOfLane = new HashMap<>();
    private long turns;

    /** Who was served counts before who came first, so a query that gives up and comes again keeps its place. */
    private final Comparator<Ticket> mostDeserving = Comparator.<Ticket>comparingInt(
                    ticket -> running.count(ticket.lane.organization()))
            .thenComparingLong(ticket -> turnOfOrganization.getOrDefault(ticket.lane.organization(), 0L))
            .thenComparingLong(ticket -> turnOfLane.getOrDefault(ticket.lane, 0L));

    /** @param busy makes the refusal of a query that has waited too long, from the start of its message */
    public QuerySlots(int total, Duration patience, Function<String, RuntimeException> busy) {
        this.busy = busy;
        this.total = total;
        this.share = Math.max(1, total / 2);
        this.patience = patience;
    }

    public synchronized void take(Lane lane) throws InterruptedIOException {
        long deadline = System.nanoTime() + patience.toNanos();
        Ticket ticket = new Ticket(lane);
        waiting.add(ticket);
        grant();
        boolean crowded =
                waiting.stream().filter(each -> each.lane.equals(lane)).count() > MAX_WAITING;
        try {
            while (!ticket.granted) {
                long left = deadline - System.nanoTime();
                if (left <= 0 || crowded) {
                    throw busy.apply("Too many queries are running: the limit is " + total + " at once, and " + share
                            + " for one organization");
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            if (ticket.granted) {
                release(lane);
            }
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting to run a query");
        } finally {
            waiting.remove(ticket);
        }
    }

    public synchronized void release(Lane lane) {
        running.remove(lane.organization());
        grant();
    }

    /** A slot is handed over, so that nobody who comes later can take it first. */
    private void grant() {
        while (!waiting.isEmpty()) {
            Ticket next = Collections.min(waiting, mostDeserving);
            String organization = next.lane.organization();
            int held = running.count(organization);
            if (held >= share || total - running.size() < (held == 0 ? 1 : 2)) {
                return;
            }
            waiting.remove(next);
            next.granted = true;
            running.add(organization);
            turnOfOrganization.put(organization, ++turns);
            turnOfLane.put(next.lane, turns);
            notifyAll();
        }
    }
}

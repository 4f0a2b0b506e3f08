package dev.millrace.rules.statistics;

import java.util.ArrayList;
import java.util.List;

/** The share of a pipeline's {@link Counters} that belongs to one step or grok rule, with the names to show it by. */
public final class Meter {
    /** One log in so many is timed. A prime, so that regular traffic does not fall into step with it. */
    public static final int TIMED_ONE_IN = 251;

    private static final int UNMATCHED = 0;
    private static final int MATCHED = 1;
    private static final int FAILED = 2;
    private static final int NANOS = 3;
    private static final int WIDTH = 4;

    private final Counters counters;
    private final int offset;
    private final Label label;
    private final List<Meter> children = new ArrayList<>();

    /** What is being measured. */
    public record Label(String place, String type, String name, boolean enabled) {}

    /** @param number which of the pipeline's meters this is, from 0 */
    public Meter(Counters counters, int number, Label label) {
        this.counters = counters;
        this.offset = number * WIDTH;
        this.label = label;
        counters.reserve(offset + WIDTH);
    }

    public Counters counters() {
        return counters;
    }

    public Label label() {
        return label;
    }

    public void addChild(Meter child) {
        children.add(child);
    }

    public void count(long[] counts, boolean matched) {
        counts[offset + (matched ? MATCHED : UNMATCHED)]++;
    }

    public void countFailure(long[] counts) {
        counts[offset + FAILED]++;
    }

    /** Adds the time since a reading of {@link System#nanoTime}, on behalf of the logs that were not timed too. */
    public void addTimeSince(long[] counts, long start) {
        counts[offset + NANOS] += (System.nanoTime() - start) * TIMED_ONE_IN;
    }

    long seen() {
        return total(UNMATCHED) + total(MATCHED) + total(FAILED);
    }

    public Statistics snapshot() {
        long matched = total(MATCHED);
        long failed = total(FAILED);
        return new Statistics(
                label.place(),
                label.type(),
                label.name(),
                label.enabled(),
                total(UNMATCHED) + matched + failed,
                matched,
                failed,
                total(NANOS),
                children.stream().map(Meter::snapshot).toList());
    }

    private long total(int kind) {
        return counters.total(offset + kind);
    }
}

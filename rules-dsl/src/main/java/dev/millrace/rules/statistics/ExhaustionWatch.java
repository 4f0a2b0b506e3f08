package dev.millrace.rules.statistics;

/**
 * Notices a grok rule that keeps exhausting its budget: 100 times within 1,000 attempts in a row. A share is used, and
 * not a count alone, so that a few odd lines cannot switch off a rule that serves a busy source well.
 */
public final class ExhaustionWatch {
    private static final int EXHAUSTIONS = 100;
    private static final int WITHIN_ATTEMPTS = 1_000;

    private final Meter rule;
    private int exhaustions;
    private long firstAttempt;
    private volatile boolean tripped;

    public ExhaustionWatch(Meter rule) {
        this.rule = rule;
    }

    public String place() {
        return rule.label().place();
    }

    /** To be called once the failure has been counted. */
    public synchronized void exhausted() {
        long attempt = rule.seen();
        if (exhaustions == 0 || attempt - firstAttempt >= WITHIN_ATTEMPTS) {
            exhaustions = 0;
            firstAttempt = attempt;
        }
        if (++exhaustions >= EXHAUSTIONS) {
            tripped = true;
        }
    }

    public boolean isTripped() {
        return tripped;
    }

    public synchronized void reset() {
        exhaustions = 0;
        tripped = false;
    }
}

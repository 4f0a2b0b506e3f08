package dev.millrace.rules.processor;

import dev.millrace.grok.GrokInput;
import dev.millrace.grok.regex.RegexInput;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.statistics.Counters;
import dev.millrace.rules.statistics.Meter;
import dev.millrace.rules.trace.Tracer;
import org.jspecify.annotations.Nullable;

/** What a thread needs while it runs processors. Make one for each worker and keep it. */
public final class Context {
    private final GrokInput grokInput = new GrokInput();
    private final GrokInput headerInput = new GrokInput();
    private final @Nullable Tracer tracer;
    private final boolean counted;
    private @Nullable Counters counters;
    private long[] counts = new long[0];
    private int logsUntilTimed = Meter.TIMED_ONE_IN;
    private boolean timed;
    private boolean keepsInputs;
    private long grokMatches;
    private @Nullable RegexInput regexInput;

    public Context() {
        this(null, true);
    }

    private Context(@Nullable Tracer tracer, boolean counted) {
        this.tracer = tracer;
        this.counted = counted;
    }

    /** For trying rules out: the logs count in no statistics, and cannot get a grok rule disabled. */
    public static Context uncounted() {
        return new Context(null, false);
    }

    /** Like {@link #uncounted}, for one log whose way is recorded. */
    public static Context tracing(Tracer tracer) {
        return new Context(tracer, false);
    }

    public GrokInput grokInput() {
        return grokInput;
    }

    /** Holds a line with its header, while {@link #grokInput} holds the same line without. */
    GrokInput headerInput() {
        return headerInput;
    }

    public RegexInput regexInput() {
        if (regexInput == null) {
            regexInput = new RegexInput();
        }
        return regexInput;
    }

    public @Nullable Tracer tracer() {
        return tracer;
    }

    /** Has the log {@linkplain Event#keepInputs keep its inputs} if masking will need them. */
    public void beforeProcessors(Event event) {
        if (keepsInputs) {
            event.keepInputs();
        }
    }

    public void setKeepsInputs(boolean keepsInputs) {
        this.keepsInputs = keepsInputs;
    }

    /** Marks the start of the next log, and decides whether it is in the timed sample. */
    public void nextLog() {
        timed = --logsUntilTimed == 0;
        if (timed) {
            logsUntilTimed = Meter.TIMED_ONE_IN;
        }
    }

    /** How often a grok parser has matched in this context. */
    public long grokMatches() {
        return grokMatches;
    }

    void countGrokMatch() {
        grokMatches++;
    }

    boolean isTimed() {
        return timed;
    }

    boolean isCounted() {
        return counted;
    }

    long[] countsFor(Meter meter) {
        if (meter.counters() != counters) {
            counters = meter.counters();
            counts = counted ? counters.ofThisThread() : counters.unread();
        }
        return counts;
    }
}

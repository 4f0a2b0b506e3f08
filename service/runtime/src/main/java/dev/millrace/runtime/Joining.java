package dev.millrace.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.grok.regex.Regex;
import dev.millrace.grok.regex.RegexInput;
import dev.millrace.rules.envelope.CriHeader;
import dev.millrace.rules.event.RawLog;
import java.time.Duration;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Decides which lines of a text belong to one log. Each pattern is tried at the start of a line. Nothing before a log's
 * first line bears on where that log ends, so a text can be cut between any two logs and gives the same ones.
 *
 * @param start begins a log, which the lines that do not match then join
 * @param continuation a line that joins the log before it, whatever that began with
 * @param unfinished a line that the next one always joins
 * @param off whether a user has turned joining off, which is more than having no patterns: see {@link ContainerLogs}
 */
public record Joining(
        @Nullable Regex start,
        @Nullable Regex continuation,
        @Nullable Regex unfinished,
        boolean off) {
    public static final Joining NONE = new Joining(null, null, null);
    public static final Joining OFF = new Joining(null, null, null, true);

    /** A line that would take a log past this size, or past {@link #MAX_LINES}, begins the next one. */
    public static final int MAX_BYTES = 256 * 1024;

    /** Room for the deepest trace that a JVM prints, with its causes. */
    public static final int MAX_LINES = 2000;

    /** How much of a line the patterns see. */
    private static final int HEAD_BYTES = 1024;

    private static final int LINES_PER_LOOK_AT_THE_CLOCK = 8;

    /**
     * @param lastLogOffset where in the buffer the last log begins, which later lines might yet join
     * @param complete false if the search gave up, and left the remaining lines a log each
     */
    public record Found(Joins joins, int lastLogOffset, boolean complete) {}

    public Joining(@Nullable Regex start, @Nullable Regex continuation, @Nullable Regex unfinished) {
        this(start, continuation, unfinished, false);
    }

    /** @throws dev.millrace.grok.regex.RegexSyntaxException if a pattern is malformed */
    public static Joining of(@Nullable String start, @Nullable String continuation, @Nullable String unfinished) {
        return new Joining(compile(start), compile(continuation), compile(unfinished));
    }

    /** @param patience how long the patterns may take over the whole text */
    public Found find(RawLog text, Duration patience) {
        BitSet joined = new BitSet();
        int logOffset = text.offset() + text.length();
        if (!hasPatterns()) {
            return new Found(Joins.NONE, logOffset, true);
        }
        long deadline = System.nanoTime() + patience.toNanos();
        RegexInput head = new RegexInput();
        int firstLine = 0;
        LineRule rule = rule();
        boolean afterContainerLine = false;
        LineLogs lines = new LineLogs(text);
        for (int number = 0; lines.hasNext(); number++) {
            if (number == Joins.MAX_LINES
                    || ((number + 1) % LINES_PER_LOOK_AT_THE_CLOCK == 0 && System.nanoTime() - deadline > 0)) {
                return new Found(new Joins(joined), text.offset() + text.length(), false);
            }
            RawLog line = lines.next();
            head.reset(headOf(line));
            // Lines with a CRI header are left to ContainerLogs, which takes the header off and follows each stream.
            boolean containerLine = CriHeader.read(head.text()) != null;
            boolean fits = number > 0
                    && number - firstLine < MAX_LINES
                    && line.offset() + line.length() - logOffset <= MAX_BYTES;
            if (rule.joins(head, fits && !containerLine && !afterContainerLine)) {
                joined.set(number);
            } else {
                firstLine = number;
                logOffset = line.offset();
            }
            afterContainerLine = containerLine;
        }
        return new Found(new Joins(joined), logOffset, true);
    }

    boolean hasPatterns() {
        return start != null || continuation != null || unfinished != null;
    }

    /** These patterns, for one stream of lines. */
    LineRule rule() {
        return new LineRule() {
            private boolean beganWithStart;
            private boolean mustJoin;

            @Override
            public boolean joins(RegexInput head, boolean mayJoin) {
                boolean starts = matches(start, head);
                boolean joins = mayJoin && (mustJoin || (beganWithStart && !starts) || matches(continuation, head));
                if (!joins) {
                    beganWithStart = starts;
                }
                mustJoin = matches(unfinished, head);
                return joins;
            }
        };
    }

    static String headOf(RawLog line) {
        return new String(line.bytes(), line.offset(), Math.min(line.length(), HEAD_BYTES), UTF_8);
    }

    static boolean matches(@Nullable Regex pattern, RegexInput head) {
        return pattern != null && pattern.matchesPrefix(head) == Regex.Result.MATCHED;
    }

    private static @Nullable Regex compile(@Nullable String pattern) {
        return pattern == null ? null : Regex.compile(pattern, Regex.Option.NAMED_GROUPS_ONLY);
    }
}

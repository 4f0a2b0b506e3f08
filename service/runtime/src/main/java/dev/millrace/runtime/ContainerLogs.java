package dev.millrace.runtime;

import dev.millrace.grok.regex.RegexInput;
import dev.millrace.rules.event.RawLog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Joins what container runtimes take apart: long lines that were cut into pieces, and stack traces that arrive as a log
 * for each line. Each container's stdout and stderr are followed apart, however they interleave.
 */
public final class ContainerLogs {
    /** A stream with no line among this many last ones is not expected to add to its log. */
    private static final int IDLE_AFTER_LINES = 100;
    /** Past this, the stream that has been idle longest is finished. */
    private static final int MOST_STREAMS = 1000;

    private final Function<@Nullable String, Joining> joiningOfSource;
    private final List<RawLog> logs = new ArrayList<>();
    private final Map<ContainerLine.Stream, ContainerStream> streams =
            new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
    private final List<ContainerStream.Group> joined = new ArrayList<>();
    private final RegexInput head = new RegexInput();

    private ContainerLogs(Function<@Nullable String, Joining> joiningOfSource) {
        this.joiningOfSource = joiningOfSource;
    }

    /**
     * Scans the bytes of a whole request, and parses nothing. False means that {@link #join} would change nothing. That
     * is the answer for the Datadog Agent, which names a container only in its tags.
     */
    public static boolean mayHold(RawLog body) {
        return ContainerMarks.anyIn(body);
    }

    /**
     * Joins the containers' logs among these.
     *
     * @param joiningOfSource the patterns for a container's own text. With {@link Joining#NONE} a general rule joins stack
     *     traces, and with {@link Joining#OFF} only the pieces of lines are joined
     * @param patience after this time the remaining logs are left as they are
     * @return empty if nothing was joined; otherwise all logs, in the order of their first lines. A joined one has the
     *     envelope and the fields of its first line, and the others are the objects that came in
     */
    public static Optional<List<RawLog>> join(
            Iterator<RawLog> logs, Function<@Nullable String, Joining> joiningOfSource, Duration patience) {
        ContainerLogs joiner = new ContainerLogs(joiningOfSource);
        joiner.read(logs, patience);
        joiner.streams.values().forEach(ContainerStream::finish);
        return joiner.joined.isEmpty() ? Optional.empty() : Optional.of(joiner.result());
    }

    /**
     * For a reader that has more lines to come: the first log to hold back, so that none that {@link #join} would make is
     * cut in two. Empty if all can be passed on.
     */
    public static Optional<RawLog> firstUnfinished(
            Iterator<RawLog> logs, Function<@Nullable String, Joining> joiningOfSource, Duration patience) {
        ContainerLogs joiner = new ContainerLogs(joiningOfSource);
        joiner.read(logs, patience);
        int count = joiner.logs.size();
        int open = joiner.streams.values().stream()
                .mapToInt(stream -> stream.openFrom(count - IDLE_AFTER_LINES))
                .filter(place -> place >= 0)
                .min()
                .orElse(count);
        joiner.streams.values().forEach(ContainerStream::finish);
        BitSet inside = new BitSet();
        joiner.joined.forEach(group -> inside.set(group.first() + 1, group.last() + 1));
        return open == count ? Optional.empty() : Optional.of(joiner.logs.get(inside.previousClearBit(open)));
    }

    private void read(Iterator<RawLog> given, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (given.hasNext() && System.nanoTime() - deadline <= 0) {
            RawLog log = given.next();
            // A larger log could join no other, and its JSON would take much memory.
            ContainerLine line = log.length() > Joining.MAX_BYTES ? null : ContainerLine.read(log);
            if (line != null) {
                streams.computeIfAbsent(line.stream(), first -> streamOf(line)).add(logs.size(), line);
                if (streams.size() > MOST_STREAMS) {
                    Iterator<ContainerStream> byIdleness = streams.values().iterator();
                    byIdleness.next().finish();
                    byIdleness.remove();
                }
            }
            logs.add(log);
        }
        given.forEachRemaining(logs::add);
    }

    private ContainerStream streamOf(ContainerLine line) {
        Joining joining = joiningOfSource.apply(line.source());
        LineRule rule = joining.hasPatterns() ? joining.rule() : joining.off() ? null : new StackTraceRule();
        return new ContainerStream(rule, head, group -> {
            if (group.places().size() > 1) {
                joined.add(group);
            }
        });
    }

    private List<RawLog> result() {
        BitSet absorbed = new BitSet();
        for (ContainerStream.Group group : joined) {
            logs.set(group.first(), ContainerLine.withText(logs.get(group.first()), group.text()));
            group.places().stream().skip(1).forEach(absorbed::set);
        }
        List<RawLog> result = new ArrayList<>();
        for (int place = absorbed.nextClearBit(0); place < logs.size(); place = absorbed.nextClearBit(place + 1)) {
            result.add(logs.get(place));
        }
        return result;
    }
}

package dev.millrace.server.replay.restore;

import dev.millrace.logs.DirectEvents;
import dev.millrace.rules.event.Condition;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.masking.Masker;
import dev.millrace.rules.masking.UnfinishedMaskingException;
import dev.millrace.rules.query.QueryReading;
import dev.millrace.runtime.Received;
import dev.millrace.runtime.reading.ParsedSize;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.server.replay.restore.RestoreProgress.Count;
import dev.millrace.server.routing.archives.ArchivedLog;
import dev.millrace.server.rules.ActiveRules;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The logs that a restore selects from consecutive lines of one file. Where a batch ends depends only on the file, so the
 * batch that is repeated after a crash has the same logs.
 */
final class RestoreBatch {
    private static final int MAX_LOGS = 2000;
    private static final long MAX_HELD_BYTES = 6 << 20;
    private static final int MAX_LINES = 100_000;
    private static final long MAX_READ_BYTES = 64 << 20;

    /** What a log's event, outcome and document take, besides what depends on its size. */
    private static final int ADDED_BYTES = 1 << 10;

    /** @param archivedId what the log is called in its archive, and so in an index that has had it from the start */
    record Selected(String archivedId, Received received, Event event, boolean masked) {}

    private final Restore.Order order;
    private final long stamp;
    private final List<String> tags;
    private final Condition query;
    private final Masker masker;
    private final String masking;
    private final ReadMemory memory;

    private final Map<String, Selected> selected = new LinkedHashMap<>();
    private long scanned;
    private long repeated;
    private long lines;
    private long readBytes;
    private long heldBytes;
    private long badLines;
    private String firstFault = "";

    /** @param memory serves nothing else */
    RestoreBatch(Restore restore, List<String> tags, ActiveRules rules, Masker masker, ReadMemory memory) {
        this.order = restore.order();
        this.stamp = restore.progress().stamp();
        this.tags = tags;
        this.query = QueryReading.of(order.query(), rules.units(), QueryReading.Subject.LOGS)
                .query()
                .toCondition();
        this.masker = masker;
        this.masking = ArchivedLog.maskingOf(restore.organization(), rules);
        this.memory = memory;
    }

    boolean isFull() {
        return selected.size() >= MAX_LOGS
                || heldBytes >= MAX_HELD_BYTES
                || lines >= MAX_LINES
                || readBytes >= MAX_READ_BYTES;
    }

    /** Takes the present line of a file. */
    void offer(String key, FileLines file) {
        lines++;
        readBytes += file.length();
        if (file.isBlank()) {
            return;
        }
        long bytes = ADDED_BYTES + ParsedSize.of(file.bytes(), 0, file.length()) + 2L * file.length();
        if (file.isTooLong() || bytes > memory.limit() / 3) {
            bad(file, "is too large");
            return;
        }
        memory.reserve(bytes);
        ArchivedLog log = ArchivedLog.read(file.bytes(), file.length(), stamp);
        if (log == null) {
            bad(file, "is not a JSON object with a date");
        }
        if (log != null && select(log, Objects.requireNonNullElse(log.id(), key + ":" + file.number()))) {
            heldBytes += bytes;
        } else {
            memory.release(bytes);
        }
    }

    List<Selected> selected() {
        return List.copyOf(selected.values());
    }

    /** Adds what was seen in the lines, apart from the selected logs. */
    RestoreProgress addTo(RestoreProgress progress, String file) {
        RestoreProgress counted = progress.plus(Map.of(Count.SCANNED, scanned, Count.ALREADY_PRESENT, repeated));
        return badLines == 0 ? counted : counted.with(new RestoreProgress.Fault(file, firstFault, badLines));
    }

    private boolean select(ArchivedLog log, String id) {
        Event event = log.event();
        if (event.timestamp() < order.from() || event.timestamp() > order.to()) {
            return false;
        }
        scanned++;
        boolean masked = masking.equals(log.maskedBy());
        if (!matches(event, masked)) {
            return false;
        }
        if (selected.containsKey(id)) {
            repeated++;
            return false;
        }
        tags.forEach(event::addTag);
        selected.put(id, new Selected(id, DirectEvents.restored(order.index(), id, event), event, masked));
        return true;
    }

    /** The query sees the log as a search would. Otherwise the counts would tell what the masking hides. */
    private boolean matches(Event event, boolean masked) {
        if (masked || !masker.hasRules() || order.query().isBlank()) {
            return query.test(event);
        }
        Event shown = event.copy();
        try {
            masker.mask(shown);
        } catch (UnfinishedMaskingException e) {
            // Nobody can say whether it matches, so it goes on to become a reject.
            return true;
        }
        return query.test(shown);
    }

    private void bad(FileLines file, String why) {
        if (badLines++ == 0) {
            firstFault = "Line " + file.number() + " " + why;
        }
    }
}

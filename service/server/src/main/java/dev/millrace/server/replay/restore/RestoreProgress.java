package dev.millrace.server.replay.restore;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How far a restore has come. It goes through the keys twice: first to measure the files, and then to read them.
 *
 * @param stamp the receive time of the next batch. It is saved before that batch is written, so after a crash it tells
 *     the logs that are stored but not counted from those that were there before
 * @param faults the files that could not be read whole
 * @param failure why the last attempt got no further
 */
record RestoreProgress(
        Place place,
        long stamp,
        Map<Count, Long> counts,
        List<Fault> faults,
        @Nullable String failure) {

    static final RestoreProgress START = new RestoreProgress(Place.START, 0, Map.of(), List.of(), null);

    /** The names are stored. */
    enum Count {
        FILES,
        BYTES,
        FILES_READ,
        BYTES_READ,
        /** Objects whose names are not those of log files. */
        OTHER_FILES,
        /** Logs that may be of the range, and still waited to be archived when the restore began. */
        NOT_YET_ARCHIVED,
        SCANNED,
        RESTORED,
        ALREADY_PRESENT,
        REJECTED
    }

    /**
     * @param after the last key that is done with; empty at the start of a pass
     * @param file the one that is partly read, of which so many {@code lines} are done with
     */
    record Place(boolean measured, String after, @Nullable String file, long lines) {
        static final Place START = new Place(false, "", null, 0);
        static final Place MEASURED = new Place(true, "", null, 0);

        Place past(String key) {
            return new Place(measured, key, null, 0);
        }

        Place within(String key, long linesDone) {
            return new Place(measured, after, key, linesDone);
        }
    }

    /** @param lines how many of its lines are no logs; 0 if it is the file that cannot be read */
    record Fault(String file, String reason, long lines) {}

    long count(Count which) {
        return counts.getOrDefault(which, 0L);
    }

    RestoreProgress at(Place next) {
        return new RestoreProgress(next, stamp, counts, faults, failure);
    }

    /** Stamps never repeat, even if the clock goes back. */
    RestoreProgress stamped(long now) {
        return new RestoreProgress(place, Math.max(now, stamp + 1), counts, faults, failure);
    }

    RestoreProgress plus(Map<Count, Long> more) {
        Map<Count, Long> sums = new TreeMap<>(counts);
        more.forEach((which, count) -> sums.merge(which, count, Long::sum));
        return new RestoreProgress(place, stamp, sums, faults, failure);
    }

    /** The bad lines of one file add up to one fault, with the reason of the first. */
    RestoreProgress with(Fault fault) {
        List<Fault> all = new ArrayList<>(faults);
        Fault last = all.isEmpty() ? null : all.get(all.size() - 1);
        if (last != null && last.file().equals(fault.file()) && last.lines() > 0 && fault.lines() > 0) {
            all.set(all.size() - 1, new Fault(last.file(), last.reason(), last.lines() + fault.lines()));
        } else {
            all.add(fault);
        }
        return new RestoreProgress(place, stamp, counts, all, failure);
    }

    RestoreProgress failing(@Nullable String why) {
        return new RestoreProgress(place, stamp, counts, faults, why);
    }
}

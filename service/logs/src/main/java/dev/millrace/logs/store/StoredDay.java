package dev.millrace.logs.store;

import dev.millrace.logs.StreamId;
import java.time.Duration;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * What a store holds of one stream, or of the rejects, for one day of receipt. Retention drops whole days.
 *
 * @param stream null for the rejects
 * @param name the store's own name for it. One day can have several, if it is held in more than one layout
 */
public record StoredDay(String organization, @Nullable StreamId stream, LocalDate day, String name) {
    private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    public static LocalDate dayOf(long receivedAt) {
        // A producer that stamps its records in micro- or nanoseconds must not get an index for each.
        return LocalDate.ofEpochDay(Math.min(LAST_DAY, Math.floorDiv(receivedAt, DAY_MILLIS)));
    }

    public boolean isOlderThan(int days, LocalDate today) {
        return isOlderThan(day, days, today);
    }

    public static boolean isOlderThan(LocalDate day, int days, LocalDate today) {
        return day.isBefore(today.minusDays(days));
    }
}

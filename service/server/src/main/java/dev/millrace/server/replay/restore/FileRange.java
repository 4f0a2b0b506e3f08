package dev.millrace.server.replay.restore;

import com.google.common.math.LongMath;
import dev.millrace.connectors.objects.UserBucket;
import dev.millrace.server.routing.archives.ArchiveLayout;
import java.io.IOException;

/**
 * The files that may hold logs of a range of dates. Ours lie in the hour of their logs. Datadog's may lie in the hour in
 * which they were written, and it takes logs from 18 hours back to 2 hours ahead, so more of its hours are read.
 */
record FileRange(long from, long to) {
    private static final long EARLIER = 2 * ArchiveLayout.HOUR_MILLIS;
    private static final long LATER = 19 * ArchiveLayout.HOUR_MILLIS;

    /** The next files after a key, or the first ones after the empty key. The page may be empty though more follow. */
    UserBucket.Page page(UserBucket bucket, String after) throws IOException {
        UserBucket.Page page =
                bucket.page(ArchiveLayout.DAY_FOLDERS, after.isEmpty() ? ArchiveLayout.dayFolder(earliest()) : after);
        String last = page.last();
        return new UserBucket.Page(
                page.entries().stream().filter(file -> includes(file.key())).toList(),
                last == null || isPastLastDay(last) ? null : last);
    }

    boolean includes(String key) {
        String hour = ArchiveLayout.hourFolderOf(key);
        if (hour == null) {
            return !isPastLastDay(key);
        }
        boolean exact = ArchiveLayout.isOwn(key);
        return hour.compareTo(ArchiveLayout.hourFolder(exact ? from : earliest())) >= 0
                && hour.compareTo(ArchiveLayout.hourFolder(exact ? to : latest())) <= 0;
    }

    private boolean isPastLastDay(String key) {
        String lastDay = ArchiveLayout.dayFolder(latest());
        return key.compareTo(lastDay) > 0 && !key.startsWith(lastDay);
    }

    private long earliest() {
        return LongMath.saturatedSubtract(from, EARLIER);
    }

    private long latest() {
        return LongMath.saturatedAdd(to, LATER);
    }
}

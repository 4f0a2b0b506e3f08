package dev.millrace.server.routing.archives;

import dev.millrace.connectors.compression.Compression;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The keys of an archive's files: {@code dt=20270104/hour=09/archive_091502.1230.ID.json.gz}, in UTC. */
public final class ArchiveLayout {
    public static final String DAY_FOLDERS = "dt=";
    public static final long HOUR_MILLIS = Duration.ofHours(1).toMillis();

    private static final long LAST_MILLI =
            Instant.parse("9999-12-31T23:59:59.999Z").toEpochMilli();
    private static final DateTimeFormatter DAY =
            DateTimeFormatter.ofPattern("'dt='uuuuMMdd", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter HOUR =
            DateTimeFormatter.ofPattern("'dt='uuuuMMdd'/hour='HH", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HHmmss.SSSS", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Pattern FOLDERS = Pattern.compile("^(dt=[0-9]{8})/(?:.*/)?(hour=[0-9]{2})/");

    /** Our ids start with "mill" in hex. That tells a reader that each log of the file is dated in its folder's hour. */
    private static final String OWN_ID = "6d696c6c";

    private ArchiveLayout() {}

    /** The folder of the hour that a time is in, without a slash at its end. Later hours sort later. */
    public static String hourFolder(long time) {
        return HOUR.format(withinYears(time));
    }

    public static String dayFolder(long time) {
        return DAY.format(withinYears(time));
    }

    /** Null if the key names no hour. */
    public static @Nullable String hourFolderOf(String key) {
        Matcher folders = FOLDERS.matcher(key);
        return folders.find() ? folders.group(1) + "/" + folders.group(2) : null;
    }

    public static boolean isOwn(String key) {
        return key.contains("." + OWN_ID + "-");
    }

    public static boolean holdsLogs(String key) {
        return key.endsWith(".json.gz") || key.endsWith(".json.zst") || key.endsWith(".json");
    }

    /** @param earliest the date of the file's earliest log */
    static String newKey(long earliest, Compression compression) {
        String id = OWN_ID + UUID.randomUUID().toString().substring(OWN_ID.length());
        return hourFolder(earliest) + "/archive_" + TIME.format(withinYears(earliest)) + "." + id + ".json"
                + compression.extension();
    }

    private static Instant withinYears(long time) {
        return Instant.ofEpochMilli(Math.max(0, Math.min(LAST_MILLI, time)));
    }
}

package dev.millrace.server.routing.archives;

import dev.millrace.connectors.compression.Compression;
import dev.millrace.connectors.objects.UserBucket;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Received;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Logs on their way into an archive's next files, on the local disk, with a file for each hour. Kafka keeps them until they
 * are uploaded, so a spool need not survive a crash. One thread has it at a time.
 */
final class Spool {
    private static final long FULL_BYTES = 64L << 20;
    private static final int MAX_HOURS = 200;

    /** Each batch is remembered until it is acknowledged. */
    private static final int MAX_BATCHES = 20_000;

    private static final class Hour {
        final Path lines;
        long earliest = Long.MAX_VALUE;
        long logs;
        long bytes;

        /** Kept for a second attempt, so that an upload whose reply was lost leaves one file. */
        @Nullable
        String key;

        Hour(Path lines) {
            this.lines = lines;
        }
    }

    private final Path folder;
    private final Map<Long, Hour> hours = new TreeMap<>();
    private final List<CompletableFuture<Void>> batches = new ArrayList<>();
    private long bytes;
    private long startedAt;

    /** @param folder one that nothing else uses, and that need not exist yet */
    Spool(Path folder) {
        this.folder = folder;
    }

    /** @param acknowledgement is ended by {@link #end}, also if this fails */
    void add(List<Received> logs, CompletableFuture<Void> acknowledgement) throws IOException {
        startedAt = isEmpty() ? System.nanoTime() : startedAt;
        batches.add(acknowledgement);
        Map<Hour, List<RawLog>> byHour = new HashMap<>();
        for (Received log : logs) {
            long date = ArchivedLog.dateOf(log.log());
            Hour hour = hours.computeIfAbsent(
                    Math.floorDiv(date, ArchiveLayout.HOUR_MILLIS),
                    number -> new Hour(folder.resolve(number + ".json")));
            hour.earliest = Math.min(hour.earliest, date);
            hour.logs++;
            byHour.computeIfAbsent(hour, any -> new ArrayList<>()).add(log.log());
        }
        Files.createDirectories(folder);
        for (Map.Entry<Hour, List<RawLog>> each : byHour.entrySet()) {
            append(each.getKey(), each.getValue());
        }
    }

    boolean isEmpty() {
        return batches.isEmpty();
    }

    boolean isFull() {
        return bytes >= FULL_BYTES || hours.size() >= MAX_HOURS || batches.size() >= MAX_BATCHES;
    }

    Duration age() {
        return Duration.ofNanos(System.nanoTime() - startedAt);
    }

    /** Whether its files are as they were written. Someone may have cleared the folder to free the disk. */
    boolean isIntact() {
        return hours.values().stream().allMatch(hour -> hour.lines.toFile().length() == hour.bytes);
    }

    /**
     * Uploads a file for each hour. After a failure, another call uploads the rest.
     *
     * @param onUploaded is told how many logs each file has
     */
    void upload(UserBucket bucket, Compression compression, LongConsumer onUploaded) throws IOException {
        for (Iterator<Hour> left = hours.values().iterator(); left.hasNext(); left.remove()) {
            Hour hour = left.next();
            Path packed = folder.resolve("upload");
            if (hour.key == null || !hour.key.endsWith(compression.extension()) || !Files.exists(packed)) {
                hour.key = null;
                try (OutputStream file = Files.newOutputStream(packed);
                        OutputStream out = compression.compress(file)) {
                    Files.copy(hour.lines, out);
                }
                hour.key = ArchiveLayout.newKey(hour.earliest, compression);
            }
            bucket.put(hour.key, packed);
            onUploaded.accept(hour.logs);
        }
    }

    /** Acknowledges the batches, or has them read again, and deletes the files. */
    void end(boolean uploaded) {
        batches.forEach(batch -> Inlet.settle(batch, uploaded));
        FileUtils.deleteQuietly(folder.toFile());
    }

    private void append(Hour hour, List<RawLog> logs) throws IOException {
        try (OutputStream out = new BufferedOutputStream(
                Files.newOutputStream(hour.lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND))) {
            for (RawLog log : logs) {
                out.write(log.bytes(), log.offset(), log.length());
                out.write('\n');
                hour.bytes += log.length() + 1;
                bytes += log.length() + 1;
            }
        }
    }
}

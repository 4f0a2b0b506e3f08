package dev.millrace.connectors.duckdb;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Ends a {@link Worker} that takes too much memory, or whose service has died. */
final class Watchdog {
    private static final Duration INTERVAL = Duration.ofMillis(50);
    private static final Path STATUS = Path.of("/proc/self/status");
    private static final String RESIDENT = "RssAnon:";

    private final Path folder;
    private final long maxBytes;
    private final ProcessHandle service = ProcessHandle.current().parent().orElseThrow();

    Watchdog(Path folder, long maxBytes) {
        this.folder = folder;
        this.maxBytes = maxBytes;
    }

    void start() {
        Thread thread = new Thread(this::watch, "watchdog");
        thread.setDaemon(true);
        thread.start();
    }

    /** Whether so little memory is held that the next query can have its share. */
    boolean isLean() {
        return residentBytes() < Session.OVERHEAD_BYTES * 2 / 3;
    }

    void exit(int status) {
        delete(folder);
        Runtime.getRuntime().halt(status);
    }

    static void delete(Path folder) {
        try {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException goneAlready) {
            // The worker and the service both delete it, since either may be killed.
        }
    }

    private void watch() {
        while (service.isAlive()) {
            if (residentBytes() > maxBytes) {
                Runtime.getRuntime().halt(Wire.OUT_OF_MEMORY);
            }
            LockSupport.parkNanos(INTERVAL.toNanos());
        }
        exit(0);
    }

    /** Only Linux reports a process's memory here. Elsewhere DuckDB's own limit is the only one. */
    private static long residentBytes() {
        try {
            String status = Files.readString(STATUS, StandardCharsets.ISO_8859_1);
            int start = status.indexOf(status.contains(RESIDENT) ? RESIDENT : "VmRSS:");
            String kilobytes = status.substring(status.indexOf(':', start) + 1, status.indexOf("kB", start));
            return 1024 * Long.parseLong(kilobytes.strip());
        } catch (IOException notLinux) {
            return 0;
        }
    }
}

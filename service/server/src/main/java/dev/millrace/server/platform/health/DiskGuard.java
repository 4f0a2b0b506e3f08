package dev.millrace.server.platform.health;

import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Sink;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Watches the disk that {@code dev}'s Kafka and OpenSearch share, since neither survives a full one well. */
public record DiskGuard(@Nullable FileStore disk) {
    /** For a service whose backends have disks of their own. */
    public static final DiskGuard NONE = new DiskGuard(null);

    private static final long MEGABYTE = 1024 * 1024;
    private static final long LARGEST_RESERVE = 2048 * MEGABYTE;
    private static final int RESERVE_DIVISOR = 5;

    public static DiskGuard of(Path data) throws IOException {
        return new DiskGuard(Files.getFileStore(data));
    }

    /** Present when the intake must refuse. */
    public Optional<String> problem() {
        return shortOf(1);
    }

    /** What was accepted grows as it is indexed, so at half the reserve it waits in Kafka instead. */
    public <T> Sink<T> guarding(Sink<T> sink) {
        return batch -> {
            Sink.Delivery delivery = sink.prepare(batch);
            return () -> {
                Optional<String> problem = shortOf(2);
                if (problem.isPresent()) {
                    throw new IOException(problem.get());
                }
                delivery.attempt();
            };
        };
    }

    private Optional<String> shortOf(int divisor) {
        if (disk == null) {
            return Optional.empty();
        }
        try {
            long reserve = Math.min(LARGEST_RESERVE, disk.getTotalSpace() / RESERVE_DIVISOR);
            long free = disk.getUsableSpace();
            return free >= reserve / divisor
                    ? Optional.empty()
                    : Optional.of("The disk has " + free / MEGABYTE + " MB free, and " + reserve / MEGABYTE
                            + " MB are needed");
        } catch (IOException e) {
            return Optional.of("The disk cannot be measured: " + Failures.describe(e));
        }
    }
}

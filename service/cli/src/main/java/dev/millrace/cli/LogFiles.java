package dev.millrace.cli;

import dev.millrace.connectors.compression.Compression;
import dev.millrace.connectors.compression.DamagedInputException;
import dev.millrace.runtime.Framing;
import dev.millrace.runtime.Joining;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads log files, plain or compressed with gzip or zstd, in chunks of whole logs, and shows progress on a terminal. */
public final class LogFiles {
    /** Joining lines has no real time limit here, since a slow pattern holds up only the user who gave it. */
    public static final Duration PATIENCE = Duration.ofDays(1);

    private static final Duration QUIET_TIME = Duration.ofSeconds(1);
    private static final int GZIP_MARK = 0x1F8B;
    private static final int ZSTD_MARK = 0x28B5;
    private static final Set<Integer> UTF_16_MARKS = Set.of(0xFFFE, 0xFEFF);

    /** Takes a chunk, which is its to keep. The framing splits it into logs. */
    @FunctionalInterface
    public interface ChunkConsumer {
        void accept(byte[] lines, Framing framing) throws IOException, InterruptedException;
    }

    private LogFiles() {}

    /** Reads the files in order; none, or {@code -}, is standard input. A missing file fails before any is read. */
    public static void read(List<Path> files, Joining joining, ChunkConsumer consumer)
            throws IOException, InterruptedException {
        List<Path> inputs = files.isEmpty() ? List.of(Path.of("-")) : files;
        long totalBytes = 0;
        for (Path file : inputs) {
            if (Files.isDirectory(file)) {
                throw new CommandFailure(file + " is a folder; name the log files in it");
            }
            totalBytes += isStandardInput(file) ? 0 : Files.size(file);
        }
        try (Progress progress = new Progress(totalBytes)) {
            for (Path file : inputs) {
                String name = isStandardInput(file) ? "standard input" : file.toString();
                InputStream raw = isStandardInput(file) ? System.in : new FileInputStream(file.toFile());
                InputStream buffered = new BufferedInputStream(progress.counting(raw));
                Compression compression = Compression.NONE;
                try (buffered) {
                    compression = compressionOf(name, buffered);
                    try (InputStream in =
                            compression == Compression.NONE ? buffered : inflated(compression, buffered)) {
                        new Chunks(name, in, joining, QUIET_TIME, consumer).readAll();
                    }
                } catch (DamagedInputException e) {
                    throw new CommandFailure(name + " is a damaged "
                            + compression.name().toLowerCase(Locale.ROOT) + " file: " + e.getMessage());
                }
            }
        }
    }

    private static boolean isStandardInput(Path file) {
        return file.toString().equals("-");
    }

    private static Compression compressionOf(String name, InputStream in) throws IOException {
        in.mark(2);
        int mark = in.read() << Byte.SIZE | in.read();
        in.reset();
        if (UTF_16_MARKS.contains(mark)) {
            throw new CommandFailure(name + " is UTF-16; save it as UTF-8");
        }
        return switch (mark) {
            case GZIP_MARK -> Compression.GZIP;
            case ZSTD_MARK -> Compression.ZSTD;
            default -> Compression.NONE;
        };
    }

    private static InputStream inflated(Compression compression, InputStream packed) throws IOException {
        return new FilterInputStream(compression.decompress(packed)) {
            /** The decoder always says 0, which would pass for a pipe that has gone quiet. */
            @Override
            public int available() {
                return 1;
            }
        };
    }
}

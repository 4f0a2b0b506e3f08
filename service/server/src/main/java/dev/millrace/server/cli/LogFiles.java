package dev.millrace.server.cli;

import dev.millrace.runtime.Bytes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPInputStream;

/** Reads log files, plain or gzipped, in chunks of whole lines, and shows progress on a terminal. */
public final class LogFiles {
    private static final int CHUNK_BYTES = 256 * 1024;
    private static final int MAX_LINE_BYTES = 16 * 1024 * 1024;
    private static final int GZIP_MARK = 0x1F8B;
    private static final Set<Integer> UTF_16_MARKS = Set.of(0xFFFE, 0xFEFF);

    /** Takes a chunk, which is its to keep. {@link Framing#LINES} splits it. */
    @FunctionalInterface
    public interface ChunkConsumer {
        void accept(byte[] lines) throws IOException, InterruptedException;
    }

    private LogFiles() {}

    /** Reads the files in order; none, or {@code -}, is standard input. A missing file fails before any is read. */
    public static void read(List<Path> files, ChunkConsumer consumer) throws IOException, InterruptedException {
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
                InputStream raw = isStandardInput(file) ? System.in : new java.io.FileInputStream(file.toFile());
                try (InputStream in = opened(name, progress.counting(raw))) {
                    readChunks(name, in, consumer);
                } catch (java.io.EOFException | java.util.zip.ZipException e) {
                    throw new CommandFailure(name + " is a damaged gzip file: " + e.getMessage());
                }
            }
        }
    }

    private static boolean isStandardInput(Path file) {
        return file.toString().equals("-");
    }

    private static InputStream opened(String name, InputStream raw) throws IOException {
        InputStream in = new BufferedInputStream(raw);
        in.mark(2);
        int mark = in.read() << Byte.SIZE | in.read();
        in.reset();
        if (UTF_16_MARKS.contains(mark)) {
            throw new CommandFailure(name + " is UTF-16; save it as UTF-8");
        }
        return mark == GZIP_MARK ? new GZIPInputStream(in, 64 * 1024) : in;
    }

    private static void readChunks(String name, InputStream in, ChunkConsumer consumer)
            throws IOException, InterruptedException {
        byte[] buffer = new byte[CHUNK_BYTES];
        int filled = 0;
        for (int read; (read = in.read(buffer, filled, buffer.length - filled)) >= 0; ) {
            filled += read;
            // A pipe that has gone quiet, such as `tail -f`, is not kept waiting for a full chunk.
            if (filled < buffer.length && in.available() > 0) {
                continue;
            }
            int whole = afterLastLineEnd(buffer, filled);
            if (whole > 0) {
                consumer.accept(Arrays.copyOf(buffer, whole));
                filled -= whole;
                System.arraycopy(buffer, whole, buffer, 0, filled);
            } else if (filled == MAX_LINE_BYTES) {
                throw new CommandFailure(name + " has a line longer than the limit of 16 MB");
            } else if (filled == buffer.length) {
                buffer = Arrays.copyOf(buffer, 2 * filled);
            }
        }
        if (filled > 0) {
            consumer.accept(Arrays.copyOf(buffer, filled));
        }
    }

    private static int afterLastLineEnd(byte[] buffer, int filled) {
        byte lineEnd = Bytes.lineEnd(buffer, 0, filled);
        int end = filled;
        while (end > 0 && buffer[end - 1] != lineEnd) {
            end--;
        }
        return end;
    }
}

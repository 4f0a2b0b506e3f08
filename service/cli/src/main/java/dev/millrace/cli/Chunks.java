package dev.millrace.cli;

import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Bytes;
import dev.millrace.runtime.ContainerLogs;
import dev.millrace.runtime.Joining;
import dev.millrace.runtime.Threads;
import dev.millrace.server.rules.integrations.LibraryJoining;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Cuts one stream into chunks of whole logs. The last log is held back for as long as more lines may join it. */
final class Chunks {
    private static final int CHUNK_BYTES = 256 * 1024;
    private static final int MAX_LINE_BYTES = 16 * 1024 * 1024;

    /** A container's log has an envelope on each line, and other streams' lines between its own. */
    private static final int MAX_HELD_CONTAINER_BYTES = 1024 * 1024;

    /** Twice the largest piece that a container runtime cuts a line into. */
    private static final int SEARCHED_TAIL_BYTES = 32 * 1024;

    private final String name;
    private final InputStream in;
    private final Joining joining;
    private final Duration quietTime;
    private final LogFiles.ChunkConsumer consumer;
    private byte[] buffer = new byte[CHUNK_BYTES];
    private int filled;
    private boolean holdsALog;

    /** @param quietTime how long a held log waits for a stream that has gone quiet */
    Chunks(String name, InputStream in, Joining joining, Duration quietTime, LogFiles.ChunkConsumer consumer) {
        this.name = name;
        this.in = in;
        this.joining = joining;
        this.quietTime = quietTime;
        this.consumer = consumer;
    }

    void readAll() throws IOException, InterruptedException {
        for (int read; (read = readOrHandOver()) >= 0; ) {
            filled += read;
            // A pipe that has gone quiet, such as `tail -f`, is not kept waiting for a full chunk.
            if (filled < buffer.length && in.available() > 0) {
                continue;
            }
            handOver(afterLastLineEnd(), true);
            if (filled == MAX_LINE_BYTES) {
                throw new CommandFailure(name + " has a line longer than the limit of 16 MB");
            } else if (filled == buffer.length) {
                buffer = Arrays.copyOf(buffer, 2 * filled);
            }
        }
        handOver(filled, false);
    }

    /** If reading fails, the whole lines that were read before the failure are still handed over. */
    private int readOrHandOver() throws IOException, InterruptedException {
        try {
            return read();
        } catch (IOException e) {
            handOver(afterLastLineEnd(), false);
            throw e;
        }
    }

    private int read() throws IOException, InterruptedException {
        if (!holdsALog || in.available() > 0) {
            return in.read(buffer, filled, buffer.length - filled);
        }
        // A stream cannot be read with a time limit, nor asked whether it has ended.
        byte[] more = new byte[Math.min(buffer.length - filled, 8192)];
        FutureTask<Integer> reading = new FutureTask<>(() -> in.read(more));
        Threads.daemon("Reading " + name, reading).start();
        int read = await(reading);
        System.arraycopy(more, 0, buffer, filled, Math.max(0, read));
        return read;
    }

    private int await(FutureTask<Integer> reading) throws IOException, InterruptedException {
        try {
            try {
                return reading.get(quietTime.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException quiet) {
                handOver(afterLastLineEnd(), false);
                return reading.get();
            }
        } catch (ExecutionException e) {
            throw new IOException(name + " cannot be read: " + e.getCause(), e);
        }
    }

    private void handOver(int end, boolean moreMayCome) throws IOException, InterruptedException {
        RawLog text = new RawLog(buffer, 0, end, RawLog.Shipper.UNKNOWN, 0);
        Joining.Found found = joining.find(text, LogFiles.PATIENCE);
        int length = end;
        if (moreMayCome) {
            int last = found.lastLogOffset();
            length = filled - last <= Joining.MAX_BYTES ? last : end;
            int open = endsInContainerLogs(end) ? startOfOpenContainerLogs(text, found) : end;
            length = filled - open <= MAX_HELD_CONTAINER_BYTES ? Math.min(length, open) : length;
        }
        holdsALog = length < end;
        if (length > 0) {
            consumer.accept(Arrays.copyOf(buffer, length), found.joins());
            filled -= length;
            System.arraycopy(buffer, length, buffer, 0, filled);
        }
    }

    private boolean endsInContainerLogs(int end) {
        int length = Math.min(end, SEARCHED_TAIL_BYTES);
        return ContainerLogs.mayHold(new RawLog(buffer, end - length, length, RawLog.Shipper.UNKNOWN, 0));
    }

    @SuppressWarnings("ReferenceEquality") // A joined log may be a copy, whose offset says nothing about the buffer.
    private int startOfOpenContainerLogs(RawLog text, Joining.Found found) {
        boolean leftToSource = joining.equals(Joining.NONE);
        return ContainerLogs.firstUnfinished(
                        found.joins().split(text),
                        source -> leftToSource ? LibraryJoining.of(source) : joining,
                        LogFiles.PATIENCE)
                .filter(log -> log.bytes() == buffer)
                .map(RawLog::offset)
                .orElse(text.length());
    }

    private int afterLastLineEnd() {
        return Bytes.afterLast(buffer, 0, filled, Bytes.lineEnd(buffer, 0, filled));
    }
}

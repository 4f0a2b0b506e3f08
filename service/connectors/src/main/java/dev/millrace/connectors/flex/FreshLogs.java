package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.FileWriter;
import dev.millrace.connectors.flex.files.FlexFile;
import dev.millrace.connectors.flex.files.LogRows;
import dev.millrace.runtime.Claim;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Threads;
import dev.millrace.runtime.Trouble;
import dev.millrace.runtime.Waits;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Collects the rows of logs that are delivered for the first time, and writes each organization's together, since a file
 * for each batch would cost more than its logs. A write that fails is not repeated here: it may have succeeded without
 * saying so. Its batches are given up, and come again as a takeover, which looks for earlier copies.
 */
final class FreshLogs implements AutoCloseable {
    /** Well within the time that a batch has to finish when its partition moves. */
    private static final Duration LINGER = Duration.ofSeconds(1);

    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final long FILE_BYTES = 16L << 20;
    private static final long ORGANIZATION_BYTES = 2 * FILE_BYTES;
    private static final long USUAL_BYTES = 2 * ORGANIZATION_BYTES;

    /** What lies between this and the usual bytes is for organizations that hold nothing. */
    private static final long MOST_BYTES = USUAL_BYTES + FILE_BYTES;

    private record Waiting(Claim claim, List<LogRows> rows, long bytes, CompletableFuture<Void> stored) {}

    /** One organization's rows. It has a thread for as long as it holds any. */
    private static final class Share {
        final List<Waiting> waiting = new ArrayList<>();
        long waitingSince;
        long waitingBytes;
        long heldBytes;
    }

    private final FileWriter files;
    private final Writers writers;
    private final Trouble trouble;
    private final ExecutorService threads = Executors.newCachedThreadPool(work -> Threads.daemon("flex-writer", work));
    private final Map<String, Share> shares = new HashMap<>();
    private long heldBytes;

    FreshLogs(FileWriter files, Writers writers, Trouble trouble) {
        this.trouble = trouble;
        this.files = files;
        this.writers = writers;
    }

    /** @param stored is completed once the rows are live, and cancelled if they are given up */
    synchronized void add(String organization, Claim claim, List<LogRows> rows, CompletableFuture<Void> stored)
            throws IOException {
        try {
            Waits.until(this, () -> hasRoom(shares.get(organization)), PATIENCE);
        } catch (TimeoutException e) {
            throw new IOException("Earlier logs are still being written to Flex files");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting to write Flex files");
        }
        Share share = shares.computeIfAbsent(organization, any -> {
            Share first = new Share();
            threads.execute(Threads.untilInterrupted(() -> writeAll(organization, first)));
            return first;
        });
        Waiting batch =
                new Waiting(claim, rows, rows.stream().mapToLong(LogRows::bytes).sum(), stored);
        share.waitingSince = share.waiting.isEmpty() ? System.nanoTime() : share.waitingSince;
        share.waiting.add(batch);
        share.waitingBytes += batch.bytes();
        share.heldBytes += batch.bytes();
        heldBytes += batch.bytes();
        notifyAll();
    }

    /** Interrupts nothing, since an interrupt during file I/O closes an H2 database. */
    @Override
    public void close() {
        threads.shutdown();
    }

    private boolean hasRoom(@Nullable Share share) {
        return share == null ? heldBytes < MOST_BYTES : share.heldBytes < ORGANIZATION_BYTES && heldBytes < USUAL_BYTES;
    }

    private void writeAll(String organization, Share share) throws InterruptedException {
        List<Waiting> batches;
        do {
            batches = take(share);
            boolean stored = false;
            try {
                stored = write(organization, batches);
                trouble.clear();
            } catch (IOException | RuntimeException | Error e) {
                trouble.report(e);
            }
            for (Waiting batch : batches) {
                Inlet.settle(batch.stored(), stored);
            }
        } while (release(organization, share, batches));
    }

    private synchronized List<Waiting> take(Share share) throws InterruptedException {
        try {
            Waits.until(
                    this,
                    () -> share.waitingBytes >= FILE_BYTES || heldBytes >= USUAL_BYTES,
                    LINGER.minusNanos(System.nanoTime() - share.waitingSince));
        } catch (TimeoutException lingeredEnough) {
            // The file goes as it is.
        }
        List<Waiting> taken = List.copyOf(share.waiting);
        share.waiting.clear();
        share.waitingBytes = 0;
        return taken;
    }

    /** Returns whether more is waiting. */
    private synchronized boolean release(String organization, Share share, List<Waiting> batches) {
        long bytes = batches.stream().mapToLong(Waiting::bytes).sum();
        share.heldBytes -= bytes;
        heldBytes -= bytes;
        if (share.waiting.isEmpty()) {
            shares.remove(organization);
        }
        notifyAll();
        return !share.waiting.isEmpty();
    }

    /** Returns false if another node has taken over some of the logs. */
    private boolean write(String organization, List<Waiting> batches) throws IOException {
        List<FlexFile> staged = files.fresh(
                batches.stream().flatMap(batch -> batch.rows().stream()).toList());
        return files.list().change(organization, () -> {
            for (String writer :
                    batches.stream().map(batch -> batch.claim().writer()).collect(Collectors.toSet())) {
                if (!writers.isAdmitted(organization, writer)) {
                    files.list().discard(staged);
                    return false;
                }
            }
            files.list().publish(staged);
            return true;
        });
    }
}

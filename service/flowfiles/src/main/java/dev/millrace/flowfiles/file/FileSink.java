package dev.millrace.flowfiles.file;

import dev.millrace.flowfiles.DeferredDelivery;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.BatchBytes;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.Source;
import dev.millrace.runtime.Threads;
import dev.millrace.runtime.Trouble;
import dev.millrace.runtime.Waits;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The {@code file} sink. Its own thread writes all the batches that have gathered, and syncs once for them. */
final class FileSink implements Sink<Event> {
    private static final int MAX_WAITING_BYTES = 4 << 20;
    private static final Duration GATHERING = Duration.ofMillis(20);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);
    private static final String NOTE_FORMAT = "1\n";

    private record Piece(BatchBytes lines, CompletableFuture<Void> settled) {}

    private final Path path;
    private final boolean append;
    private final PluginContext context;
    private final Trouble trouble;
    private final List<Piece> waiting = new ArrayList<>();
    private @Nullable Source<?> source;
    private @Nullable Thread writer;
    private long waitingBytes;
    private boolean urgent;
    private boolean closed;

    FileSink(Options options, PluginContext context) {
        this.path =
                options.parsed(options.required("path"), Path::of, Path.of("")).toAbsolutePath();
        this.append = options.flag("append", false);
        this.context = context;
        trouble = new Trouble("Writing to " + path);
    }

    @Override
    public void fedBy(Source<?> origin) {
        source = origin;
    }

    /** What an earlier run has acknowledged is kept, unless the source gives it all again. */
    @Override
    public void open() throws IOException {
        OutputFile file = OutputFile.of(path);
        if (append || source instanceof RepeatingSource) {
            file.prepare(!append && source instanceof RepeatingSource known && known.startsOver());
        } else {
            Path note = context.stateDirectory().resolve("written");
            boolean own = Files.exists(note) && Files.readString(note).equals(NOTE_FORMAT + path);
            file.prepare(!own);
            if (!own) {
                Files.createDirectories(context.stateDirectory());
                Files.writeString(
                        note,
                        NOTE_FORMAT + path,
                        StandardOpenOption.CREATE,
                        StandardOpenOption.TRUNCATE_EXISTING,
                        StandardOpenOption.SYNC);
            }
        }
        writer = Threads.watched(context.flow() + "-" + context.id(), () -> write(file));
        writer.start();
    }

    @Override
    public Delivery prepare(Batch<Event> batch) throws IOException {
        BatchBytes lines = Lines.of(batch, context);
        boolean awaited = batch.awaited();
        return new DeferredDelivery(settled -> add(new Piece(lines, settled), awaited));
    }

    @Override
    public synchronized void flush() throws InterruptedException {
        urgent = true;
        notifyAll();
        Waits.until(this, () -> closed || waitingBytes == 0);
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        if (writer != null) {
            writer.interrupt();
        }
    }

    private synchronized void add(Piece piece, boolean awaited) throws IOException, InterruptedException {
        Waits.until(
                this,
                () -> closed
                        || waitingBytes < 2L * MAX_WAITING_BYTES
                        || trouble.problem().isPresent());
        Optional<String> problem = trouble.problem();
        if (closed || problem.isPresent()) {
            throw new IOException(problem.orElse("The sink is closed"));
        }
        waiting.add(piece);
        waitingBytes += piece.lines().size();
        urgent |= awaited || waitingBytes >= MAX_WAITING_BYTES;
        if (urgent || waiting.size() == 1) {
            notifyAll();
        }
    }

    private void write(OutputFile file) throws InterruptedException {
        List<Piece> taken = new ArrayList<>();
        try {
            while (true) {
                take(taken);
                appendUntilItWorks(file, taken.stream().map(Piece::lines).toList());
                taken.forEach(piece -> piece.settled().complete(null));
                synchronized (this) {
                    taken.forEach(piece -> waitingBytes -= piece.lines().size());
                    notifyAll();
                }
                taken.forEach(piece -> piece.lines().giveBack());
                taken.clear();
            }
        } finally {
            synchronized (this) {
                closed = true;
                taken.addAll(waiting);
                notifyAll();
            }
            taken.forEach(piece -> piece.settled().cancel(false));
        }
    }

    private synchronized void take(List<Piece> taken) throws InterruptedException {
        Waits.until(this, () -> !waiting.isEmpty());
        if (!urgent) {
            wait(GATHERING.toMillis());
        }
        urgent = false;
        taken.addAll(waiting);
        waiting.clear();
    }

    private void appendUntilItWorks(OutputFile file, List<BatchBytes> pieces) throws InterruptedException {
        while (true) {
            try {
                file.append(pieces);
                trouble.clear();
                return;
            } catch (IOException e) {
                synchronized (this) {
                    if (!closed) {
                        trouble.report(e);
                    }
                    notifyAll();
                }
                Thread.sleep(RETRY_PAUSE.toMillis());
            }
        }
    }
}

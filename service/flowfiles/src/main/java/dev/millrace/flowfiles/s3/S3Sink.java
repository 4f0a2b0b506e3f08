package dev.millrace.flowfiles.s3;

import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.flowfiles.aws.AwsSection;
import dev.millrace.flowfiles.s3.PendingObjects.Share;
import dev.millrace.flowfiles.s3.SinkOptions.Folder;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.Threads;
import dev.millrace.runtime.plugin.DeadLetters.Letter;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The {@code s3} sink. A batch is acknowledged when every object that has a part of it is in its bucket. */
final class S3Sink implements Sink<Event> {
    private static final Logger LOG = LoggerFactory.getLogger(S3Sink.class);
    private static final int UPLOADERS = 4;

    private final PluginContext context;
    private final AwsOptions aws;
    private final SinkOptions options;
    private final boolean pathStyle;
    private final Path directory;
    private final PendingObjects pending;
    private final List<Thread> threads = new ArrayList<>();
    private volatile @Nullable Uploader uploader;

    S3Sink(Options written, PluginContext context) {
        this.context = context;
        aws = AwsSection.read(written.object("aws"), context);
        options = new SinkOptions(written);
        pathStyle = written.flag("force_path_style", false);
        directory = context.stateDirectory().resolve("spool");
        pending = new PendingObjects(options, directory);
    }

    @Override
    public void open() throws IOException {
        // What a crash left here was never acknowledged, so its source gives it again.
        FileUtils.cleanDirectory(Files.createDirectories(directory).toFile());
        Uploader opened = new Uploader(aws, pathStyle, options, context);
        uploader = opened;
        for (int i = 0; i < UPLOADERS; i++) {
            threads.add(
                    Threads.daemon(context.flow() + "-s3-upload", Threads.untilInterrupted(() -> uploadAll(opened))));
        }
        threads.forEach(Thread::start);
    }

    @Override
    public Delivery prepare(Batch<Event> batch) {
        long now = context.clock().millis();
        boolean varies = options.folderVaries();
        Map<Folder, Share> folders = new LinkedHashMap<>();
        Deque<Tree> documents = null;
        for (Event event : batch.items()) {
            if (varies || documents == null) {
                documents = folders.computeIfAbsent(options.folder(event, now), folder -> share(folder, event))
                        .documents();
            }
            documents.add(context.document(event));
        }
        return new Collecting(folders.values(), batch.awaited());
    }

    @Override
    public void flush() throws InterruptedException {
        pending.flush();
    }

    @Override
    public void close() {
        threads.forEach(Thread::interrupt);
        pending.close().forEach(PendingObject::discard);
        Optional.ofNullable(uploader).ifPresent(Uploader::close);
    }

    private Share share(Folder folder, Event first) {
        return new Share(folder, () -> options.objectName(first, context.clock().instant()), new ArrayDeque<>());
    }

    private void uploadAll(Uploader opened) throws InterruptedException {
        while (true) {
            PendingObject object = pending.take();
            try {
                object.finish();
                opened.upload(object);
                object.sent.complete(null);
            } catch (IOException e) {
                LOG.warn("Cannot write {}, so its events go back to their source: {}", object.file, e.getMessage());
            } catch (RuntimeException | Error e) {
                LOG.error("Cannot upload {}, so its events go back to their source", object.file, e);
            } finally {
                object.discard();
                pending.done(object);
            }
        }
    }

    /** Documents leave their queue as they are written, so a retry goes on where the last attempt ended. */
    private final class Collecting implements Delivery {
        private final Collection<Share> shares;
        private final boolean awaited;
        private final Set<CompletableFuture<Void>> objects = new HashSet<>();

        Collecting(Collection<Share> shares, boolean awaited) {
            this.shares = shares;
            this.awaited = awaited;
        }

        @Override
        public void attempt() throws IOException {
            try {
                for (Share share : shares) {
                    collect(share);
                }
            } catch (TimeoutException e) {
                throw new IOException(Optional.ofNullable(uploader)
                        .flatMap(Uploader::problem)
                        .orElse("The uploads to S3 are not keeping up"));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
        }

        @Override
        public CompletableFuture<Void> settled() {
            return CompletableFuture.allOf(objects.toArray(CompletableFuture[]::new));
        }

        private void collect(Share share) throws IOException, InterruptedException, TimeoutException {
            Deque<Tree> documents = share.documents();
            String fault = SinkOptions.fault(share.folder());
            if (fault != null) {
                context.deadLetters()
                        .keep(documents.stream()
                                .map(document -> new Letter(document, fault))
                                .toList());
                documents.clear();
            }
            while (!documents.isEmpty()) {
                pending.add(share, awaited, objects);
            }
        }
    }
}

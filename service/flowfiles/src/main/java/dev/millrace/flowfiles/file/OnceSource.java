package dev.millrace.flowfiles.file;

import dev.millrace.flowfiles.codec.Decoded;
import dev.millrace.flowfiles.codec.EventReader;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Source;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The {@code file} source without {@code tail}: it reads each file from its start to its end, and then ends. */
final class OnceSource implements Source<Event>, RepeatingSource {
    private final FilePatterns patterns;
    private final FileFormat format;
    private final PluginContext context;
    private final Acknowledgements sent = new Acknowledgements();
    private final Set<Path> files = new LinkedHashSet<>();
    private final List<String> failures = new CopyOnWriteArrayList<>();
    private volatile boolean stopped;
    private volatile @Nullable InputStream pipe;

    OnceSource(FilePatterns patterns, FileFormat format, PluginContext context) {
        this.patterns = patterns;
        this.format = format;
        this.context = context;
    }

    @Override
    public void open() throws IOException {
        for (PathPattern glob : patterns.included()) {
            if (!glob.isPlain()) {
                patterns.list(glob, unreadable -> failures.add(String.valueOf(unreadable.getMessage()))).stream()
                        .filter(match -> !match.isRotated())
                        .map(match -> match.file().path())
                        .sorted()
                        .forEach(files::add);
            } else if (!patterns.excludes(glob.path())) {
                files.add(readable(glob.path()));
            }
        }
        if (files.isEmpty()) {
            throw new IOException("no file matches " + String.join(", ", patterns.texts()));
        }
    }

    @Override
    public void run(Inlet<Event> inlet) throws InterruptedException {
        for (Iterator<Path> remaining = files.iterator(); goesOn() && remaining.hasNext(); ) {
            Path file = remaining.next();
            try {
                read(file, inlet);
            } catch (IOException | RuntimeException e) {
                // Were the source to fail instead, it would be started again and repeat all files.
                if (!stopped) {
                    failures.add(file + " was not read to its end: " + e.getMessage());
                }
            }
        }
        sent.drain(inlet);
    }

    @Override
    public void stop() {
        stopped = true;
        IOUtils.closeQuietly(pipe);
    }

    @Override
    public Optional<String> problem() {
        return failures.isEmpty() ? sent.problem() : Optional.of(String.join("; ", failures));
    }

    private void read(Path file, Inlet<Event> inlet) throws IOException, InterruptedException {
        try (InputStream raw = open(file);
                EventReader reader = format.reader(file, raw)) {
            if (!Files.isRegularFile(file)) {
                reader.prompt();
            }
            for (Decoded batch; goesOn() && (batch = reader.next(inlet.batchSize())) != null; ) {
                sent.add(batch.submit(inlet, context));
            }
        }
    }

    /** A read of a quiet pipe lasts until its channel is closed. A stream of a file's channel would try to seek. */
    private InputStream open(Path file) throws IOException {
        FileInputStream raw = new FileInputStream(file.toFile());
        if (Files.isRegularFile(file)) {
            return raw;
        }
        FileChannel channel = raw.getChannel();
        InputStream closable = new FilterInputStream(raw) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                return channel.read(ByteBuffer.wrap(into, offset, length));
            }
        };
        pipe = closable;
        if (stopped) {
            closable.close();
        }
        return closable;
    }

    private boolean goesOn() {
        return !stopped && !sent.isGivenUp();
    }

    private static Path readable(Path file) throws IOException {
        if (Files.readAttributes(file, BasicFileAttributes.class).isDirectory()) {
            throw new IOException(file + " is a folder; name the files in it, such as " + file.resolve("*.log"));
        } else if (!Files.isReadable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        return file;
    }
}

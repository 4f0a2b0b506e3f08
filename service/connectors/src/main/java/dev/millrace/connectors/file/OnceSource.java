package dev.millrace.connectors.file;

import dev.millrace.connectors.codec.Decoded;
import dev.millrace.connectors.codec.EventReader;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Source;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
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

/** The {@code file} source without {@code tail}: it reads each file from its start to its end, and then ends. */
final class OnceSource implements Source<Event>, Restarting {
    private final FilePatterns patterns;
    private final FileFormat format;
    private final PluginContext context;
    private final Acknowledgements sent = new Acknowledgements();
    private final Set<Path> files = new LinkedHashSet<>();
    private final List<String> failures = new CopyOnWriteArrayList<>();
    private volatile boolean stopped;

    OnceSource(FilePatterns patterns, FileFormat format, PluginContext context) {
        this.patterns = patterns;
        this.format = format;
        this.context = context;
    }

    @Override
    public boolean startsOver() {
        return true;
    }

    @Override
    public void open() throws IOException {
        for (Glob glob : patterns.included()) {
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
            } catch (IOException e) {
                failures.add(file + " was not read to its end: " + e.getMessage());
            }
        }
        sent.drain(inlet);
    }

    @Override
    public void stop() {
        stopped = true;
    }

    @Override
    public Optional<String> problem() {
        return failures.isEmpty() ? sent.problem() : Optional.of(String.join("; ", failures));
    }

    private void read(Path file, Inlet<Event> inlet) throws IOException, InterruptedException {
        try (InputStream raw = new FileInputStream(file.toFile());
                EventReader reader = format.reader(file, raw)) {
            if (!Files.isRegularFile(file)) {
                reader.prompt();
            }
            for (Decoded batch; goesOn() && (batch = reader.next(inlet.batchSize())) != null; ) {
                sent.add(batch.submit(inlet, context));
            }
        }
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

package dev.millrace.connectors.geoip;

import com.maxmind.db.CHMCache;
import com.maxmind.db.Reader;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.geo.GeoDatabase;
import dev.millrace.rules.geo.GeoRecord;
import dev.millrace.rules.geo.MaxMindDatabase;
import dev.millrace.runtime.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An operator's database. What is mapped is a private copy, because writing to a mapped file would crash its readers.
 * The file is polled: change events do not come from network file systems, or through a swapped symbolic link.
 */
public final class WatchedFile implements GeoIpFiles {
    private static final Logger LOG = LoggerFactory.getLogger(WatchedFile.class);

    private record Version(@Nullable Object identity, FileTime modified, long size) {}

    private final Path file;
    private final Path cacheDirectory;
    private final boolean needsPlaces;
    private final ScheduledExecutorService poller;
    private volatile GeoDatabase database;
    private @Nullable Version tried;

    public WatchedFile(Path file, Path cacheDirectory, Duration interval, boolean needsPlaces) throws IOException {
        this.needsPlaces = needsPlaces;
        this.file = file;
        this.cacheDirectory = cacheDirectory;
        try {
            tried = version();
            database = open(copy());
        } catch (IOException e) {
            throw new IOException("Cannot use the GeoIP database " + file + ": " + cause(e), e);
        }
        poller = Executors.newSingleThreadScheduledExecutor(task -> Threads.daemon("geoip-watcher", task));
        poller.scheduleWithFixedDelay(this::poll, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public @Nullable Tree locate(Object value) {
        return database.locate(value);
    }

    @Override
    public @Nullable GeoRecord recordOf(byte[] address) {
        return database.recordOf(address);
    }

    /** An executor never runs a task again that has thrown, and tells nobody. */
    private void poll() {
        try {
            refresh();
        } catch (RuntimeException | Error e) {
            LOG.error("Cannot look for a new version of {}", file, e);
        }
    }

    /** Takes the file up if it has changed. A version that turns out to be damaged is not read again. */
    synchronized void refresh() {
        try {
            Version version = version();
            if (version.equals(tried)) {
                return;
            }
            Path copy = copy();
            if (!version.equals(version())) {
                discard(copy);
                return;
            }
            tried = version;
            database = open(copy);
            LOG.info("Took up the changed GeoIP database {}", file);
        } catch (IOException e) {
            LOG.warn("The previous GeoIP database stays in use. Cannot use {}: {}", file, cause(e));
        }
    }

    private Version version() throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        return new Version(attributes.fileKey(), attributes.lastModifiedTime(), attributes.size());
    }

    private Path copy() throws IOException {
        Path copy = Files.createTempFile(Files.createDirectories(cacheDirectory), "geoip", ".mmdb");
        try {
            return Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            discard(copy);
            throw e;
        }
    }

    /** The reader is never closed: its mapping goes when the last look-up has let go of it. */
    private GeoDatabase open(Path copy) throws IOException {
        try {
            MaxMindDatabase opened = new MaxMindDatabase(new Reader(copy.toFile(), new CHMCache()));
            opened.verify(needsPlaces);
            return opened;
        } catch (RuntimeException e) {
            throw new IOException("it is not a whole MaxMind DB file", e);
        } finally {
            discard(copy);
        }
    }

    /** A mapping outlives its file's name, except on Windows, which refuses to delete it. */
    private static void discard(Path copy) {
        if (!copy.toFile().delete()) {
            copy.toFile().deleteOnExit();
        }
    }

    private static String cause(IOException e) {
        return e instanceof NoSuchFileException ? "there is no such file" : String.valueOf(e.getMessage());
    }

    @Override
    public void close() {
        poller.shutdownNow();
    }
}

package dev.millrace.connectors.geoip;

import com.maxmind.db.CHMCache;
import com.maxmind.db.Reader;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.geo.GeoDatabase;
import dev.millrace.rules.geo.GeoRecord;
import dev.millrace.rules.geo.MaxMindDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The default database. A file inside a jar cannot be mapped, so it is unpacked once and kept for later runs. */
final class BundledFile implements GeoIpFiles {
    private static final String RESOURCE = "/GeoLite2-City.mmdb";
    private static final Duration RETRY_AFTER = Duration.ofSeconds(30);

    private final Path copy;
    private volatile @Nullable GeoDatabase database;
    private @Nullable UncheckedIOException failure;
    private long failedAtNanos;

    BundledFile(Path cacheDirectory) {
        copy = cacheDirectory.toAbsolutePath().resolve("GeoLite2-City-20191119.mmdb");
    }

    @Override
    public @Nullable Tree locate(Object value) {
        GeoDatabase opened = database;
        return (opened != null ? opened : open()).locate(value);
    }

    @Override
    public @Nullable GeoRecord recordOf(byte[] address) {
        GeoDatabase opened = database;
        return (opened != null ? opened : open()).recordOf(address);
    }

    private synchronized GeoDatabase open() {
        if (database != null) {
            return database;
        }
        // On a full disk, every log would otherwise try to unpack 60 MB.
        if (failure != null && System.nanoTime() - failedAtNanos < RETRY_AFTER.toNanos()) {
            throw failure;
        }
        try {
            unpackUnlessWhole();
            GeoDatabase opened = new MaxMindDatabase(new Reader(copy.toFile(), new CHMCache()));
            database = opened;
            return opened;
        } catch (IOException e) {
            failure = new UncheckedIOException("Cannot unpack the GeoIP database to " + copy + ": " + e, e);
            failedAtNanos = System.nanoTime();
            throw failure;
        }
    }

    private void unpackUnlessWhole() throws IOException {
        URL resource = Objects.requireNonNull(BundledFile.class.getResource(RESOURCE));
        if (Files.exists(copy) && Files.size(copy) == resource.openConnection().getContentLengthLong()) {
            return;
        }
        Path partial = Files.createTempFile(Files.createDirectories(copy.getParent()), "geoip", ".partial");
        try (InputStream in = resource.openStream()) {
            Files.copy(in, partial, StandardCopyOption.REPLACE_EXISTING);
            // Another process may have the old file mapped, and a rename leaves that mapping whole.
            Files.move(partial, copy, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    @Override
    public void close() {}
}

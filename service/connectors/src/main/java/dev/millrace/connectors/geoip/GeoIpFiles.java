package dev.millrace.connectors.geoip;

import dev.millrace.rules.geo.GeoDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** A GeoIP database on disk. It is memory-mapped, from a copy in a cache directory, and never read onto the heap. */
public sealed interface GeoIpFiles extends GeoDatabase, AutoCloseable permits BundledFile, WatchedFile {
    /** MaxMind's GeoLite2 City of November 2019. Nothing is read or written before the first look-up. */
    static GeoIpFiles bundled(Path cacheDirectory) {
        return new BundledFile(cacheDirectory);
    }

    /**
     * An operator's {@code .mmdb} file, taken up again within seconds of each change.
     *
     * @throws IOException if the file is not usable now
     */
    static GeoIpFiles watching(Path file, Path cacheDirectory) throws IOException {
        return new WatchedFile(file, cacheDirectory, Duration.ofSeconds(5), true);
    }

    /** Stops watching. Look-ups that are under way go on working. */
    @Override
    void close();
}

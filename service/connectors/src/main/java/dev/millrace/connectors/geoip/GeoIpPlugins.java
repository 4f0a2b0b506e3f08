package dev.millrace.connectors.geoip;

import dev.millrace.rules.flow.Options;
import dev.millrace.rules.flow.processor.GeoDatabases;
import dev.millrace.rules.geo.GeoDatabase;
import dev.millrace.runtime.plugin.Plugins;
import dev.millrace.runtime.plugin.Registry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code geoip_service} extension, which names the databases of the {@code geoip} processor. */
public final class GeoIpPlugins implements Plugins {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(5);

    /** Each file is opened once, and watched until the process ends, however often the flows are read again. */
    private static final Map<Path, GeoDatabase> OPENED = new HashMap<>();

    @Override
    public void register(Registry registry) {
        registry.extensions().add("geoip_service", (options, context) -> read(options, context.stateDirectory()));
    }

    static GeoDatabases read(Options options, Path stateDirectory) {
        Options maxmind = options.object("maxmind");
        maxmind.needless("database_refresh_interval", "cache_count", "insecure");
        maxmind.unsupported("aws");
        Path copies = maxmind.parsed("database_destination", Path::of, stateDirectory);
        Options databases = maxmind.object("databases");
        Map<String, GeoDatabase> named = new HashMap<>();
        for (String kind : List.of("enterprise", "city", "country", "asn")) {
            Path file = local(databases, kind);
            if (file != null && !options.variables().checking()) {
                try {
                    // A city database has all that a country one has.
                    named.putIfAbsent(kind.equals("asn") ? kind : "places", open(file, copies, !kind.equals("asn")));
                } catch (IOException e) {
                    databases.problem(kind, String.valueOf(e.getMessage()));
                }
            }
        }
        return new GeoDatabases(named.get("places"), named.get("asn"));
    }

    private static @Nullable Path local(Options databases, String kind) {
        return databases
                .parsed(kind, text -> Optional.of(localPath(text)), Optional.<Path>empty())
                .orElse(null);
    }

    private static Path localPath(String text) {
        if (text.contains("://")) {
            throw new IllegalArgumentException(
                    "downloading a database is not supported; give the path of an .mmdb file");
        }
        return Path.of(text).toAbsolutePath().normalize();
    }

    private static synchronized GeoDatabase open(Path file, Path copies, boolean needsPlaces) throws IOException {
        GeoDatabase database = OPENED.get(file);
        if (database == null) {
            database = new WatchedFile(file, copies, POLL_INTERVAL, needsPlaces);
            OPENED.put(file, database);
        }
        return database;
    }
}

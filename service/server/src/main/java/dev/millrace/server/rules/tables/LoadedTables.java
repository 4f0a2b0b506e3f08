package dev.millrace.server.rules.tables;

import com.google.common.collect.Maps;
import dev.millrace.rules.table.ReferenceTable;
import dev.millrace.runtime.Failures;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.rules.tables.TableStore.Key;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Every reference table, in this node's memory. Processors see a new upload from their next log on. */
public final class LoadedTables {
    private static final Logger LOG = LoggerFactory.getLogger(LoadedTables.class);

    /** Reading a large table keeps all uploads and listings waiting. */
    private static final long RETRY_NANOS = Duration.ofSeconds(5).toNanos();

    private record Loaded(String revision, ReferenceTable table) {}

    /** @param revision null if not even the table's header can be read */
    private record Failure(String text, @Nullable String revision, long time) {}

    private final TableStore store;
    private final Map<String, Map<String, Loaded>> byOrganization = new ConcurrentHashMap<>();
    private final Map<Key, Failure> failures = new ConcurrentHashMap<>();

    public LoadedTables(TableStore store) {
        this.store = store;
    }

    /** An organization's tables by name, as they are at each call. */
    public Function<String, @Nullable ReferenceTable> of(String organization) {
        Map<String, Loaded> tables = tablesOf(organization);
        return name -> {
            Loaded loaded = tables.get(name);
            return loaded == null ? null : loaded.table();
        };
    }

    /** An organization's tables by name, as they are now. */
    public Map<String, ReferenceTable> all(String organization) {
        return Map.copyOf(Maps.transformValues(Map.copyOf(tablesOf(organization)), Loaded::table));
    }

    /** A table, if this node has that very revision. */
    public Optional<ReferenceTable> at(TableStore.Header header) {
        return Optional.ofNullable(tablesOf(header.organization()).get(header.name()))
                .filter(loaded -> loaded.revision().equals(header.revision()))
                .map(Loaded::table);
    }

    /** Catches up with the database. A table that cannot be loaded becomes a {@link #problem}, and stops no other. */
    public synchronized void refresh() {
        Set<Key> stored = new HashSet<>();
        List<TableStore.Header> headers = store.headers((key, failure) -> {
            stored.add(key);
            note(key, null, failure);
        });
        headers.forEach(header -> stored.add(keyOf(header)));
        byOrganization.forEach((organization, tables) ->
                tables.keySet().removeIf(name -> !stored.contains(new Key(organization, name))));
        failures.keySet().retainAll(stored);
        headers.forEach(this::load);
    }

    /** Names the tables that cannot be loaded. */
    public Optional<String> problem() {
        return Failures.joined(failures.values().stream().map(Failure::text).sorted());
    }

    /** Throws if this node has no revision of one of the organization's tables, so that no log is stored without it. */
    public void requireLoaded(String organization) {
        failures.forEach((key, failure) -> {
            if (key.organization().equals(organization)
                    && !tablesOf(organization).containsKey(key.name())) {
                throw ApiException.unavailable("The reference table " + key.name() + " cannot be loaded");
            }
        });
    }

    /** An organization's tables as they are in the database, with which this node catches up. */
    List<TableStore.Header> headersOf(String organization) {
        List<TableStore.Header> headers = store.headersOf(organization);
        refresh();
        return headers;
    }

    long roomFor(String organization, String name) {
        return store.roomFor(organization, name);
    }

    synchronized TableStore.Header save(
            String organization,
            String name,
            ReferenceTable table,
            long now,
            Consumer<Optional<TableStore.Header>> check) {
        TableStore.Header header = store.save(organization, name, table, now, check);
        put(header, table);
        return header;
    }

    synchronized void delete(String organization, String name, Consumer<Optional<TableStore.Header>> check) {
        store.delete(organization, name, check);
        tablesOf(organization).remove(name);
        failures.remove(new Key(organization, name));
    }

    private void load(TableStore.Header header) {
        Failure last = failures.get(keyOf(header));
        if (at(header).isPresent()) {
            failures.remove(keyOf(header));
        } else if (last == null
                || !header.revision().equals(last.revision())
                || System.nanoTime() - last.time() > RETRY_NANOS) {
            try {
                store.load(header).ifPresent(table -> put(header, table));
            } catch (RuntimeException e) {
                note(keyOf(header), header.revision(), e);
            }
        }
    }

    private void note(Key key, @Nullable String revision, RuntimeException cause) {
        String text = "The reference table " + key.name() + " of " + key.organization() + " cannot be loaded: "
                + Failures.describe(cause);
        if (failures.put(key, new Failure(text, revision, System.nanoTime())) == null) {
            LOG.warn("{} (retrying)", text);
        }
    }

    private static Key keyOf(TableStore.Header header) {
        return new Key(header.organization(), header.name());
    }

    private void put(TableStore.Header header, ReferenceTable table) {
        tablesOf(header.organization()).put(header.name(), new Loaded(header.revision(), table));
        failures.remove(keyOf(header));
    }

    private Map<String, Loaded> tablesOf(String organization) {
        return byOrganization.computeIfAbsent(organization, any -> new ConcurrentHashMap<>());
    }
}

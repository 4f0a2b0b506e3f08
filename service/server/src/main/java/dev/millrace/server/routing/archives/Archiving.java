package dev.millrace.server.routing.archives;

import com.google.common.collect.Sets;
import dev.millrace.connectors.kafka.DestinationBacklogs;
import dev.millrace.connectors.kafka.DestinationBacklogs.Key;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.routing.LogRouter;
import dev.millrace.runtime.Each;
import dev.millrace.runtime.Sink;
import dev.millrace.server.identity.roles.RoleStore;
import dev.millrace.server.routing.archives.Archives.Archive;
import dev.millrace.server.routing.destinations.DeliveryStore;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.Setting;
import dev.millrace.server.rules.SettingEntries;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.apache.commons.io.FileUtils;
import org.jdbi.v3.core.Jdbi;

/** Archives on this node: their setting, the sink that fills their backlogs, and a writer for each backlog. */
public final class Archiving {
    /** How often Kafka is asked for backlogs that other nodes have begun, and for those of deleted archives. */
    private static final Duration LOOK_INTERVAL = Duration.ofSeconds(10);

    private static final Duration IDLE_LOOK_INTERVAL = Duration.ofMinutes(5);

    /** The first file goes early, so that a user soon learns whether the settings work. */
    private static final Duration FIRST_FILE_AGE = Duration.ofSeconds(5);

    private final RuleBook rules;
    private final Setting<Archives> setting;
    private final DestinationBacklogs backlogs;
    private final DeliveryStore store;
    private final Buckets buckets;
    private final Path folder;
    private final Map<Key, ArchiveWriter> writers = new ConcurrentHashMap<>();
    private final ExecutorService stopping = Executors.newCachedThreadPool();

    /** The backlogs that exist. An archive that has never had a log costs no topic and no consumer. */
    private final Set<Key> begun = ConcurrentHashMap.newKeySet();

    private long lookedAt = System.nanoTime() - IDLE_LOOK_INTERVAL.toNanos();

    /** @param folder for files that are being filled. What an earlier run has left there is deleted */
    public Archiving(RuleBook rules, DestinationBacklogs backlogs, Jdbi database, Buckets buckets, Path folder) {
        this.rules = rules;
        this.setting = Archives.setting(buckets);
        this.backlogs = backlogs;
        this.store = new DeliveryStore(database);
        this.buckets = buckets;
        this.folder = folder;
        FileUtils.deleteQuietly(folder.toFile());
    }

    public Setting<Archives> setting() {
        return setting;
    }

    public Buckets buckets() {
        return buckets;
    }

    /** @param anyDate gives a router without the date window, for an organization and its rules */
    public Sink<Outcome> sink(BiFunction<String, ActiveRules, LogRouter> anyDate) {
        return new ArchiveSink(rules, setting, backlogs, anyDate, begun::add);
    }

    /** How many logs that were processed before a time are not yet in the archive's bucket. */
    public long waitingSinceBefore(String organization, String archive, long time, Instant now) {
        return backlogs.waitingSinceBefore(Key.ofArchive(organization, archive), time, now);
    }

    public List<Object> resources(RoleStore roles, Clock clock) {
        SettingEntries entries = new SettingEntries(rules, setting, Archives.LIST, "archives");
        return List.of(
                new ArchivesResource(entries, backlogs, store, clock),
                new ArchiveReadersResource(entries, roles),
                new ArchiveOrderResource(rules, setting));
    }

    /** Starts and stops the writers as the rules change, and removes what deleted archives have left. */
    public synchronized void follow() {
        if (stopping.isShutdown()) {
            return;
        }
        Map<Key, Archive> all = new HashMap<>();
        rules.allThatCompile(setting)
                .forEach((organization, active) -> active.get(setting)
                        .all()
                        .forEach(archive -> all.put(Key.ofArchive(organization, archive.id()), archive)));

        List.copyOf(Sets.difference(writers.keySet(), all.keySet())).forEach(this::stop);
        Each.run(
                List.copyOf(Sets.intersection(all.keySet(), begun)),
                Key::topic,
                key -> run(key, Objects.requireNonNull(all.get(key))));

        Duration interval = begun.equals(all.keySet()) ? IDLE_LOOK_INTERVAL : LOOK_INTERVAL;
        if (System.nanoTime() - lookedAt >= interval.toNanos()) {
            look(all.keySet());
        }
    }

    public void maintainTopics() {
        Each.run(writers.keySet(), Key::topic, backlogs::maintain);
    }

    public void saveStatus() {
        Each.run(
                writers.entrySet(),
                each -> each.getKey().topic(),
                each -> each.getValue().report(store));
    }

    public synchronized void stopWriting() throws InterruptedException {
        List.copyOf(writers.keySet()).forEach(this::stop);
        stopping.shutdown();
        stopping.awaitTermination(1, TimeUnit.MINUTES);
    }

    /** A node that cannot open the secret stays out of the group, and so leaves the backlog to those that can. */
    private void run(Key key, Archive archive) {
        ArchiveWriter writer = writers.get(key);
        if (writer != null) {
            writer.follow(archive);
            return;
        }
        Optional<String> locked = buckets.whyLocked(archive.bucket());
        if (locked.isPresent()) {
            // It is tried again when the next look finds its backlog.
            begun.remove(key);
            store.failed(key, locked.get(), System.currentTimeMillis());
        } else {
            writer = new ArchiveWriter(key, archive, backlogs.source(key), buckets, folder, FIRST_FILE_AGE);
            writers.put(key, writer);
            writer.start();
        }
    }

    private void stop(Key key) {
        ArchiveWriter writer = Objects.requireNonNull(writers.remove(key));
        CompletableFuture.runAsync(writer::stop, stopping).thenRun(() -> writer.report(store));
    }

    private void look(Set<Key> known) {
        lookedAt = System.nanoTime();
        Set<Key> topics = Set.copyOf(backlogs.existing());
        begun.retainAll(known);
        begun.addAll(Sets.intersection(topics, known));
        Each.run(Sets.union(topics, Set.copyOf(store.keys())), Key::topic, key -> {
            if (key.isArchive() && !known.contains(key) && isDeleted(key)) {
                store.forget(key);
                if (topics.contains(key)) {
                    backlogs.delete(key);
                }
            }
        });
    }

    /** Asks the database, since another node may just have created it. Other installations' topics are left alone. */
    private boolean isDeleted(Key key) {
        return rules.all().containsKey(key.organization())
                && rules.latest(key.organization()).get(setting).all().stream()
                        .noneMatch(archive -> key.equals(Key.ofArchive(key.organization(), archive.id())));
    }
}

package dev.millrace.server.routing.destinations;

import com.google.common.collect.Sets;
import dev.millrace.connectors.forwarding.ForwardedLog;
import dev.millrace.connectors.kafka.DestinationBacklogs;
import dev.millrace.connectors.kafka.DestinationBacklogs.Key;
import dev.millrace.connectors.outbound.AddressGuard;
import dev.millrace.logs.Outcome;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Each;
import dev.millrace.runtime.Sink;
import dev.millrace.server.platform.config.ConfigurationFault;
import dev.millrace.server.platform.config.Variables;
import dev.millrace.server.routing.destinations.Destinations.Destination;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.Setting;
import dev.millrace.server.rules.SettingEntries;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jdbi.v3.core.Jdbi;

/** Destinations: the sink through which the built-in flow fills their backlogs, and the upkeep of those. */
public final class Forwarding implements Sink<Outcome> {
    // Long enough for every node to have stopped writing to a deleted destination's topic.
    private static final Duration SWEEP_DELAY = Duration.ofSeconds(2);
    private static final Duration SWEEP_INTERVAL = Duration.ofMinutes(5);

    private final RuleBook rules;
    private final Setting<Destinations> setting;
    private final DestinationBacklogs backlogs;
    private final DeliveryStore store;
    private final DestinationSenders senders;
    private final Clock clock;
    private final AddressGuard guard;
    private final SecretBox box;
    private volatile Set<Key> known = Set.of();
    private Instant sweepAt;

    /** @param allowedNetworks CIDR blocks that destinations may be in though they are not public */
    public Forwarding(
            RuleBook rules,
            DestinationBacklogs backlogs,
            Jdbi database,
            Clock clock,
            List<String> allowedNetworks,
            Variables variables) {
        this.guard = guard(allowedNetworks);
        this.box = new SecretBox(variables);
        this.rules = rules;
        this.setting = Destinations.setting(guard, box);
        this.backlogs = backlogs;
        this.store = new DeliveryStore(database);
        this.senders = new DestinationSenders(backlogs, store, guard, box, clock);
        this.clock = clock;
        this.sweepAt = clock.instant().plus(SWEEP_INTERVAL);
    }

    public Setting<?> setting() {
        return setting;
    }

    public AddressGuard guard() {
        return guard;
    }

    public SecretBox secrets() {
        return box;
    }

    public DestinationsResource resource() {
        return new DestinationsResource(
                new SettingEntries(rules, setting, Destinations.LIST, "custom_destination"), backlogs, store, clock);
    }

    public void maintainTopics() {
        Each.run(known, Key::topic, backlogs::maintain);
    }

    public void saveStatus() {
        senders.report();
    }

    public void stopSending() throws InterruptedException {
        senders.close();
    }

    @Override
    public Delivery prepare(Batch<Outcome> batch) throws IOException {
        return prepare(batch, true);
    }

    /** Only what users' flows send, and nothing by the destinations' own queries. */
    public Delivery prepareForFlows(Batch<Outcome> batch) throws IOException {
        return prepare(batch, false);
    }

    private Delivery prepare(Batch<Outcome> batch, boolean byQuery) throws IOException {
        Map<String, List<byte[]>> pending = new HashMap<>();
        for (Map.Entry<String, Destination> each :
                ActiveRules.of(batch.items()).get(setting).byId().entrySet()) {
            if (each.getValue().enabled()) {
                pending.put(each.getKey(), each.getValue().selection().from(batch.items(), each.getKey(), byQuery));
            }
        }
        return () -> Each.run(List.copyOf(pending.keySet()), id -> {
            // A destination that was deleted meanwhile has lost its topic, and would hold the batch up for ever.
            if (rules.current(batch.lane()).get(setting).byId().containsKey(id)) {
                append(new Key(batch.lane(), id), Objects.requireNonNull(pending.get(id)));
            }
            pending.remove(id);
        });
    }

    private void append(Key key, List<byte[]> logs) throws IOException {
        Predicate<byte[]> tooLarge = log -> log.length > DestinationBacklogs.MAX_LOG_BYTES;
        if (logs.stream().anyMatch(tooLarge)) {
            String reason = "The log has more than " + DestinationBacklogs.MAX_LOG_BYTES + " bytes";
            store.refused(
                    key,
                    logs.stream()
                            .filter(tooLarge)
                            .map(log -> DeliveryStore.Refusal.of(new ForwardedLog(log), clock.millis(), reason))
                            .toList(),
                    older -> backlogs.setAside(key, older));
            logs.removeIf(tooLarge);
        }
        if (!logs.isEmpty()) {
            backlogs.append(key, logs);
        }
    }

    /** Starts and stops the senders as the rules change, and removes what deleted destinations have left. */
    public void follow() {
        Map<Key, Destination> all = new HashMap<>();
        rules.allThatCompile(setting)
                .forEach((organization, active) -> active.get(setting)
                        .byId()
                        .forEach((id, destination) -> all.put(new Key(organization, id), destination)));
        if (!all.keySet().equals(known)) {
            known = all.keySet();
            backlogs.expectOnly(known);
            sweepAt = clock.instant().plus(SWEEP_DELAY);
        }
        senders.follow(all);
        if (clock.instant().isAfter(sweepAt)) {
            sweepAt = clock.instant().plus(SWEEP_INTERVAL);
            Set<Key> topics = Set.copyOf(backlogs.existing());
            Each.run(Sets.union(topics, Set.copyOf(store.keys())), Key::topic, key -> {
                if (isDeleted(key)) {
                    store.forget(key);
                    if (topics.contains(key)) {
                        backlogs.delete(key);
                    }
                }
            });
        }
    }

    /** Asks the database, since another node may just have created it. Other installations' topics are left alone. */
    private boolean isDeleted(Key key) {
        return !key.isArchive()
                && !known.contains(key)
                && rules.all().containsKey(key.organization())
                && !rules.latest(key.organization()).get(setting).byId().containsKey(key.destination());
    }

    private static AddressGuard guard(List<String> allowedNetworks) {
        try {
            return new AddressGuard(allowedNetworks, InetAddress::getAllByName);
        } catch (IllegalArgumentException e) {
            throw new ConfigurationFault("allowedNetworks: " + e.getMessage());
        }
    }
}

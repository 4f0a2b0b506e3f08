package dev.millrace.server.routing.archives;

import com.google.common.base.Suppliers;
import dev.millrace.connectors.kafka.DestinationBacklogs;
import dev.millrace.connectors.kafka.DestinationBacklogs.Key;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.routing.LogRouter;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Each;
import dev.millrace.runtime.Sink;
import dev.millrace.server.routing.archives.Archives.Archive;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Puts each log of the built-in flow into the backlog of the first archive that it matches.
 *
 * @param anyDate gives a router without the date window, for an organization and its rules
 * @param onAppended hears of each backlog that has been given logs
 */
record ArchiveSink(
        RuleBook rules,
        Setting<Archives> setting,
        DestinationBacklogs backlogs,
        BiFunction<String, ActiveRules, LogRouter> anyDate,
        Consumer<Key> onAppended)
        implements Sink<Outcome> {

    @Override
    public Delivery prepare(Batch<Outcome> batch) throws IOException {
        String organization = batch.lane();
        Map<String, List<byte[]>> pending = linesByArchive(organization, batch.items());
        return () -> Each.run(List.copyOf(pending.keySet()), id -> {
            // An archive that was deleted meanwhile has lost its topic, and would hold the batch up for ever.
            if (rules.current(organization).get(setting).withId(id).isPresent()) {
                Key key = Key.ofArchive(organization, id);
                backlogs.append(key, Objects.requireNonNull(pending.get(id)));
                onAppended.accept(key);
            }
            pending.remove(id);
        });
    }

    private Map<String, List<byte[]>> linesByArchive(String organization, List<Outcome> outcomes) throws IOException {
        Map<String, List<byte[]>> lines = new HashMap<>();
        ActiveRules active = ActiveRules.of(outcomes);
        Archives archives = active.get(setting);
        if (archives.all().isEmpty()) {
            return lines;
        }
        Supplier<LogRouter> router = Suppliers.memoize(() -> anyDate.apply(organization, active));
        String masking = ArchivedLog.maskingOf(organization, active);
        for (Outcome outcome : outcomes) {
            // A log from outside the date window has lost its event, but is archived like any other.
            Event event = outcome.event() == null
                    ? router.get().apply(outcome.received()).event()
                    : outcome.event();
            Archive archive = event == null ? null : archives.route(event);
            if (event != null && archive != null) {
                lines.computeIfAbsent(archive.id(), id -> new ArrayList<>())
                        .add(new ArchivedLog(outcome.received().id(), event, masking).write(archive.includesTags()));
            }
        }
        return lines;
    }
}

package dev.millrace.server.rules.indexes;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.logs.StreamId;
import dev.millrace.logs.StreamType;
import dev.millrace.logs.routing.Index;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.definition.FilterContext;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.event.Event;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.platform.database.StoredJson;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.RuleStore;
import dev.millrace.server.rules.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An organization's indexes in their order. It starts with one that takes every log.
 *
 * @param deleted the retention of each deleted index, whose logs stay until that ends
 * @param usesFlex whether any index has Flex days, or ever had, so that there may be logs in files
 */
public record Indexes(List<Index> all, Map<String, Integer> deleted, boolean usesFlex) {
    public static final Setting<Indexes> SETTING = Setting.withFilters("indexes", Indexes::read)
            .writtenWith(Permission.LOGS_MODIFY_INDEXES)
            .reconciledBy((caller, before, given) -> before.succeededBy(given));

    static final int MAX_INDEXES = 100;

    private static final String HAD_FLEX = "had_flex_days";

    private static final Index CATCH_ALL =
            new Index(StoredJson.tree(Map.of("name", "main", "filter", Map.of("query", ""))));

    public Indexes {
        usesFlex |= all.stream().anyMatch(Index::hasFlexDays);
    }

    static Indexes read(JsonNode json, FilterContext filters) {
        Definition given = Definition.of(json).refuseUnknownKeys();
        List<Index> all = given.read("indexes", list -> readAll(list, filters), List.of(CATCH_ALL));
        Definition gone = given.objectOrEmpty("deleted");
        Map<String, Integer> deleted = new TreeMap<>();
        gone.keys().forEach(name -> deleted.put(name, (int) Math.max(1, gone.integer(name))));
        boolean hadFlex = given.flag(HAD_FLEX, false);
        given.finish();
        return new Indexes(all, deleted, hadFlex);
    }

    /** Saves an edit of the latest indexes as a new version of the rules, and returns the result. */
    static Indexes change(RuleBook rules, Caller caller, String summary, UnaryOperator<Indexes> edit) {
        return rules.change(
                        caller.organization(),
                        caller.name(),
                        latest -> new RuleStore.Change(
                                latest.document().with(SETTING, edit.apply(latest.get(SETTING))), summary))
                .get(SETTING);
    }

    /** The first index whose filter matches. */
    public @Nullable Index route(Event event) {
        for (Index index : all) {
            if (index.takes(event)) {
                return index;
            }
        }
        return null;
    }

    public Optional<Index> named(String name) {
        return all.stream().filter(index -> index.name().equals(name)).findFirst();
    }

    /** Nothing if the rules know of no such index. */
    public Optional<Integer> retentionDays(String name) {
        return named(name).map(Index::retentionDays).or(() -> Optional.ofNullable(deleted.get(name)));
    }

    public Optional<Integer> retentionDays(StreamId stream) {
        return stream.type() == StreamType.LOGS ? retentionDays(stream.name()) : Optional.empty();
    }

    /** Replaces the index of this name, or else puts this one last. */
    Indexes with(Index index) {
        List<Index> changed = new ArrayList<>(all);
        named(index.name()).ifPresentOrElse(old -> changed.set(changed.indexOf(old), index), () -> changed.add(index));
        return new Indexes(changed, deleted, usesFlex);
    }

    Indexes without(Index index) {
        Map<String, Integer> gone = new TreeMap<>(deleted);
        gone.put(index.name(), index.retentionDays());
        return new Indexes(all.stream().filter(other -> !other.equals(index)).toList(), gone, usesFlex);
    }

    /** An index that an apply or a restore drops is deleted like any other, so that its logs still expire. */
    private Indexes succeededBy(Indexes given) {
        Map<String, Integer> gone = new TreeMap<>(deleted);
        all.forEach(index -> gone.put(index.name(), index.retentionDays()));
        given.all.forEach(index -> gone.remove(index.name()));
        return new Indexes(given.all, gone, usesFlex);
    }

    @JsonValue
    Map<String, Object> toJson() {
        Map<String, Object> json = new TreeMap<>(
                Map.of("indexes", all.stream().map(Index::definition).toList(), "deleted", deleted));
        if (usesFlex && all.stream().noneMatch(Index::hasFlexDays)) {
            json.put(HAD_FLEX, true);
        }
        return json;
    }

    private static List<Index> readAll(JsonNode list, FilterContext filters) {
        if (!list.isArray() || list.size() > MAX_INDEXES) {
            throw new InvalidDefinitionException("", "must be a list of at most " + MAX_INDEXES + " indexes");
        }
        Map<String, Index> byName = new LinkedHashMap<>();
        InvalidDefinitionException.checkEach(list, each -> {
            Index index = new Index(each, filters);
            if (byName.put(index.name(), index) != null) {
                throw new InvalidDefinitionException("name", "is also an earlier index's");
            }
        });
        return List.copyOf(byName.values());
    }
}

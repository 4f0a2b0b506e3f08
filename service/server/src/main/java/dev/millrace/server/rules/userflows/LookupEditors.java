package dev.millrace.server.rules.userflows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.millrace.logs.routing.FlowNode;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Reach;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.LookupReach;
import dev.millrace.server.rules.PlacedPipeline;
import dev.millrace.server.rules.RuleDocument;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Notes in the {@link LookupReach} what the editor of each changed lookup may read. */
public final class LookupEditors {
    private LookupEditors() {}

    /**
     * The changed document, in which each rule that differs reads no more than the caller may. A lookup that was there
     * before keeps its earlier limit too, so that an unrelated edit by someone with more rights does not lift it.
     */
    public static RuleDocument recorded(Caller caller, ActiveRules before, RuleDocument next) {
        Flows old = before.get(Flows.SETTING);
        Flows flows = Flows.in(next, before);
        Recording recording = new Recording(
                caller,
                before,
                lookupsByRule(before.document(), old),
                lookupsByRule(next, flows),
                next.placed(),
                JsonNodeFactory.instance.objectNode());
        next.pipelines()
                .forEach(pipeline -> recording.add(
                        LookupReach.pipeline(pipeline.id()), !before.document().holds(pipeline)));
        flows.functions()
                .forEach((name, function) -> recording.add(
                        LookupReach.function(name),
                        !function.equals(old.functions().get(name))));
        flows.all()
                .forEach(flow -> recording.add(
                        LookupReach.flow(flow.id()),
                        old.flow(flow.id()).filter(flow::equals).isEmpty()));
        LookupReach result = new LookupReach(recording.entries());
        return result.equals(before.get(LookupReach.SETTING)) ? next : next.with(LookupReach.SETTING, result);
    }

    private static SetMultimap<String, Lookup> lookupsByRule(RuleDocument document, Flows flows) {
        SetMultimap<String, Lookup> lookups = LinkedHashMultimap.create();
        document.pipelines()
                .forEach(pipeline ->
                        lookups.putAll(LookupReach.pipeline(pipeline.id()), Lookup.allIn(pipeline.definition())));
        flows.functions()
                .forEach((name, function) -> lookups.putAll(LookupReach.function(name), Lookup.allIn(function.json())));
        flows.all()
                .forEach(flow -> flow.all(FlowNode.Call.class)
                        .forEach(call -> lookups.putAll(
                                LookupReach.flow(flow.id()),
                                List.copyOf(lookups.get(LookupReach.function(call.function()))))));
        return lookups;
    }

    /** A processor has no id, so a lookup counts as the same while these stay. */
    private record Lookup(String table, String source, String target) {
        private static final String TABLE = "lookup_enrichment_table";

        static List<Lookup> allIn(JsonNode definition) {
            return definition.findParents(TABLE).stream()
                    .map(processor -> new Lookup(
                            processor.path(TABLE).asText(),
                            processor.path("source").asText(),
                            processor.path("target").asText()))
                    .toList();
        }
    }

    private record Recording(
            Caller caller,
            ActiveRules before,
            SetMultimap<String, Lookup> oldLookups,
            SetMultimap<String, Lookup> newLookups,
            List<PlacedPipeline> placed,
            ObjectNode entries) {
        void add(String rule, boolean changed) {
            newLookups.get(rule).stream().map(Lookup::table).distinct().forEach(table -> {
                // The editor of a nested pipeline changes the one around it too, and need not be able to read its
                // tables.
                boolean edited = changed && TableRights.mayLookUp(caller, before, table);
                Stream<String> earlierRules = changed ? origins(rule, table) : Stream.empty();
                Stream<Reach> earlier = Stream.concat(earlierRules, edited ? Stream.empty() : Stream.of(rule))
                        .map(origin ->
                                before.get(LookupReach.SETTING).of(origin).getOrDefault(table, Reach.EVERYTHING));
                Stream.concat(earlier, edited ? Stream.of(caller.reach(Permission.LOGS_READ_DATA)) : Stream.empty())
                        .map(Reach::indexes)
                        .filter(Objects::nonNull)
                        .reduce(Sets::intersection)
                        .ifPresent(indexes -> new TreeSet<>(indexes)
                                .forEach(entries.withObjectProperty(rule).putArray(table)::add));
            });
        }

        /** The rules in which this rule's lookups in a table stood before: itself, or one that they have moved from. */
        private Stream<String> origins(String rule, String table) {
            return newLookups.get(rule).stream()
                    .filter(lookup -> lookup.table().equals(table))
                    .flatMap(lookup -> oldLookups.containsEntry(rule, lookup)
                            ? Stream.of(rule)
                            : oldLookups.keySet().stream()
                                    .filter(other -> oldLookups.containsEntry(other, lookup)
                                            && (!newLookups.containsEntry(other, lookup) || isNestedIn(rule, other))))
                    .distinct();
        }

        /** A pipeline that is moved in two steps is in both places after the first. */
        private boolean isNestedIn(String holder, String rule) {
            return placed.stream()
                    .anyMatch(each -> LookupReach.pipeline(each.id()).equals(rule)
                            && LookupReach.pipeline(each.holder().id()).equals(holder));
        }
    }
}

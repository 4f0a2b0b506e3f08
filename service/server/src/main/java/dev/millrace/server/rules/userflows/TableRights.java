package dev.millrace.server.rules.userflows;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.logs.routing.FlowNode;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.rules.table.ReferenceTable;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.identity.access.Reach;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.LookupReach;
import dev.millrace.server.rules.RuleDocument;
import dev.millrace.server.rules.userflows.graph.FlowDefinition;
import dev.millrace.server.rules.userflows.graph.QueryNode;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpStatus;

/** A table that scheduled flows have filled is for those who may read every index that it was made from. */
public final class TableRights {
    private TableRights() {}

    private static String refusal(String table) {
        return "The table " + table + " is made from logs that your role may not read";
    }

    /** The tables that the lookup processors of a pipeline or a function name. */
    public static List<String> lookedUpBy(JsonNode definition) {
        return definition.findValuesAsText("lookup_enrichment_table");
    }

    /** The tables that a flow's functions look rows up in. */
    public static Stream<String> lookedUpBy(FlowDefinition flow, Flows among) {
        return flow.all(FlowNode.Call.class)
                .map(call -> among.functions().get(call.function()))
                .filter(Objects::nonNull)
                .flatMap(function -> lookedUpBy(function.json()).stream());
    }

    /** For trying rules out. A lookup in a table that the caller may not read fails, and a trace says why. */
    public static Resources resourcesFor(Caller caller, ActiveRules rules) {
        Reach reach = caller.reach(Permission.LOGS_READ_DATA);
        return LookupReach.within(rules.resources(), table -> reach, TableRights::refusal);
    }

    /**
     * Refuses a new or changed pipeline, function or flow that would copy rows to where the caller can read them, or would
     * write into a table that the caller cannot read.
     */
    public static void requireForChange(Caller caller, ActiveRules before, RuleDocument next) {
        if (caller.isUnconfined(Permission.LOGS_READ_DATA)) {
            return;
        }
        next.pipelines().stream()
                .filter(pipeline -> !before.document().holds(pipeline))
                .flatMap(pipeline -> lookedUpBy(pipeline.definition()).stream())
                .forEach(table -> requireForLookup(caller, before, table));
        Flows old = before.get(Flows.SETTING);
        Flows flows = Flows.in(next, before);
        flows.functions().values().stream()
                .filter(function -> !function.equals(old.functions().get(function.name())))
                .flatMap(function -> lookedUpBy(function.json()).stream())
                .forEach(table -> requireForLookup(caller, before, table));
        for (FlowDefinition flow : flows.all()) {
            if (old.flow(flow.id()).filter(flow::equals).isEmpty()) {
                lookedUpBy(flow, flows).forEach(table -> requireForLookup(caller, before, table));
                flow.all(FlowNode.TableEnd.class).forEach(end -> {
                    ReferenceTable table = before.resources().tables().apply(end.table());
                    require(caller, end.table(), table == null ? Set.of() : table.indexes());
                });
            }
        }
    }

    public static void require(Caller caller, String table, Set<String> madeFrom) {
        if (!LookupReach.covers(caller.reach(Permission.LOGS_READ_DATA), madeFrom)) {
            throw forbidden(table);
        }
    }

    /** A table that no flow has filled yet is judged by the flows that are about to. {@link LookupReach} covers later ones. */
    static boolean mayLookUp(Caller caller, ActiveRules rules, String name) {
        ReferenceTable table = rules.resources().tables().apply(name);
        if (table != null && !table.indexes().isEmpty()) {
            return LookupReach.covers(caller.reach(Permission.LOGS_READ_DATA), table.indexes());
        }
        return caller.isUnconfined(Permission.LOGS_READ_DATA)
                || rules.get(Flows.SETTING).all().stream().noneMatch(flow -> fillsBeyond(caller, flow, name));
    }

    private static void requireForLookup(Caller caller, ActiveRules rules, String name) {
        if (!mayLookUp(caller, rules, name)) {
            throw forbidden(name);
        }
    }

    private static boolean fillsBeyond(Caller caller, FlowDefinition flow, String table) {
        return flow.start() instanceof QueryNode start
                && !start.query().isReadableBy(caller)
                && flow.all(FlowNode.TableEnd.class).anyMatch(end -> end.table().equals(table));
    }

    private static ApiException forbidden(String table) {
        return new ApiException(HttpStatus.FORBIDDEN_403, "Forbidden. " + refusal(table));
    }
}

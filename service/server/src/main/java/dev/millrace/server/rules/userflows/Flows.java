package dev.millrace.server.rules.userflows;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.logs.StreamId;
import dev.millrace.logs.routing.FlowGraph;
import dev.millrace.logs.routing.FlowNode;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.definition.FilterContext;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.definition.Problem;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.platform.database.StoredJson;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.LookupReach;
import dev.millrace.server.rules.RuleDocument;
import dev.millrace.server.rules.Setting;
import dev.millrace.server.rules.userflows.graph.FlowDefinition;
import dev.millrace.server.rules.userflows.graph.SavedFunction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** An organization's flows and saved functions. They are one setting, since neither can be judged without the other. */
public final class Flows {
    public static final Setting<Flows> SETTING = Setting.withFilters("flows", Flows::read)
            .readWith(Permission.LOGS_LIST_FLOWS)
            .reconciledBy((caller, before, given) ->
                    new Flows(Authorship.settle(caller, before, given), given.functions.values()))
            .guardedBy(FlowRights::allow)
            .checkedBy(Flows::checkFunctions);

    private static final int MAX_FLOWS = 1000;
    private static final int MAX_FUNCTIONS = 200;

    private final Map<String, FlowDefinition> flows = new LinkedHashMap<>();
    private final Map<String, SavedFunction> functions = new LinkedHashMap<>();
    private final Map<StreamId, FlowDefinition> bySource = new HashMap<>();
    private final Map<String, FlowGraph> graphs = new ConcurrentHashMap<>();
    private final Map<String, Pipeline> compiledFunctions = new ConcurrentHashMap<>();

    /** @throws InvalidDefinitionException with every way in which they do not fit together */
    private Flows(Collection<FlowDefinition> allFlows, Collection<SavedFunction> allFunctions) {
        List<Problem> problems = new ArrayList<>();
        if (allFlows.size() > MAX_FLOWS || allFunctions.size() > MAX_FUNCTIONS) {
            problems.add(new Problem(
                    "", "An organization can have " + MAX_FLOWS + " flows and " + MAX_FUNCTIONS + " functions"));
        }
        for (SavedFunction function : allFunctions) {
            if (functions.put(function.name(), function) != null) {
                problems.add(new Problem("functions", "two are named " + function.name()));
            }
        }
        Set<String> names = new HashSet<>();
        int position = 0;
        for (FlowDefinition flow : allFlows) {
            String place = "flows[" + position++ + "]";
            if (flows.put(flow.id(), flow) != null) {
                problems.add(new Problem("id", "another flow has this id").within(place));
            }
            if (!names.add(flow.name())) {
                problems.add(new Problem("name", "another flow has this name").within(place));
            }
            FlowDefinition first = flow.source()
                    .map(source -> bySource.putIfAbsent(source, flow))
                    .orElse(null);
            if (first != null) {
                String fault = flow.source().orElseThrow() + " has a real-time flow already, '" + first.name()
                        + "'; add a branch to that";
                problems.add(new Problem(flow.placeOf(flow.start()) + ".name", fault).within(place));
            }
        }
        if (problems.isEmpty()) {
            new FlowChains(bySource).firstFault(List.copyOf(allFlows)).ifPresent(problems::add);
        }
        if (!problems.isEmpty()) {
            throw new InvalidDefinitionException(problems);
        }
    }

    static Flows read(JsonNode json, FilterContext filters) {
        Definition given = Definition.of(json).refuseUnknownKeys();
        List<FlowDefinition> flows = given.read(
                "flows",
                list -> each(list, flow -> FlowDefinition.read(flow, filters, node -> Optional.empty())),
                List.of());
        List<SavedFunction> functions = given.read("functions", list -> each(list, SavedFunction::read), List.of());
        given.finish();
        return new Flows(flows, functions);
    }

    /** The flows of a changed document. They are read again only if they differ from those before the change. */
    public static Flows in(RuleDocument next, ActiveRules before) {
        String name = SETTING.name();
        return Objects.equals(
                        before.document().settings().get(name), next.settings().get(name))
                ? before.get(SETTING)
                : next.get(SETTING);
    }

    /** Reads every element of a list, and reports the faults of all. */
    public static <T> List<T> each(JsonNode list, Function<JsonNode, T> reader) {
        if (!list.isArray() || list.size() > MAX_FLOWS) {
            throw new InvalidDefinitionException("", "must be a list of at most " + MAX_FLOWS);
        }
        List<T> all = new ArrayList<>();
        InvalidDefinitionException.checkEach(list, each -> all.add(reader.apply(each)));
        return all;
    }

    public Collection<FlowDefinition> all() {
        return Collections.unmodifiableCollection(flows.values());
    }

    public Optional<FlowDefinition> flow(String id) {
        return Optional.ofNullable(flows.get(id));
    }

    public Map<String, SavedFunction> functions() {
        return Collections.unmodifiableMap(functions);
    }

    /** The real-time flow of a stream, paused or not. */
    public Optional<FlowDefinition> reading(StreamId stream) {
        return Optional.ofNullable(bySource.get(stream));
    }

    public Stream<FlowDefinition> calling(String function) {
        return flows.values().stream()
                .filter(flow -> flow.all(FlowNode.Call.class)
                        .anyMatch(call -> call.function().equals(function)));
    }

    /** One of these rules' flows, compiled once. Limits are checked on saving, so it keeps running when they fall. */
    public FlowGraph graph(FlowDefinition flow, ActiveRules rules) {
        return graphs.computeIfAbsent(flow.id(), id -> flow.compile(name -> compiled(name, id, rules)));
    }

    /** A flow compiled afresh, to try it out. */
    public FlowGraph trialGraph(FlowDefinition flow, Resources resources) {
        return flow.compile(name -> compile(name, resources));
    }

    /** Flows share a compiled function, except those whose editor limits what its lookups may read. */
    private Pipeline compiled(String function, String flowId, ActiveRules rules) {
        LookupReach reach = rules.get(LookupReach.SETTING);
        Resources resources = reach.limit(LookupReach.function(function), rules.resources());
        return reach.of(LookupReach.flow(flowId)).isEmpty()
                ? compiledFunctions.computeIfAbsent(function, name -> compile(name, resources))
                : compile(function, reach.limit(LookupReach.flow(flowId), resources));
    }

    private Pipeline compile(String function, Resources resources) {
        return Objects.requireNonNull(functions.get(function)).compile(Limits.NONE, resources);
    }

    /**
     * These flows, with one added or replaced.
     *
     * @throws InvalidDefinitionException with the places in that flow
     */
    public Flows with(FlowDefinition flow) {
        // The flow goes last, so that a clash with another flow is reported as a fault of this one.
        List<FlowDefinition> others = new ArrayList<>(without(flow.id()));
        others.add(flow);
        Flows checked;
        try {
            checked = new Flows(others, functions.values());
        } catch (InvalidDefinitionException e) {
            String own = "flows[" + (others.size() - 1) + "].";
            throw new InvalidDefinitionException(e.problems().stream()
                    .map(fault -> new Problem(
                            fault.place().startsWith(own) ? fault.place().substring(own.length()) : "",
                            fault.message()))
                    .toList());
        }
        if (!flows.containsKey(flow.id())) {
            return checked;
        }
        Map<String, FlowDefinition> inOrder = new LinkedHashMap<>(flows);
        inOrder.put(flow.id(), flow);
        return new Flows(inOrder.values(), functions.values());
    }

    public Flows withoutFlow(String id) {
        return new Flows(without(id), functions.values());
    }

    public Flows with(SavedFunction function) {
        Map<String, SavedFunction> changed = new LinkedHashMap<>(functions);
        changed.put(function.name(), function);
        return new Flows(flows.values(), changed.values());
    }

    public Flows withoutFunction(String name) {
        return new Flows(
                flows.values(),
                functions.values().stream()
                        .filter(each -> !each.name().equals(name))
                        .toList());
    }

    @JsonValue
    public Map<String, Object> toJson() {
        return new TreeMap<>(
                Map.of("flows", List.copyOf(flows.values()), "functions", List.copyOf(functions.values())));
    }

    private List<FlowDefinition> without(String id) {
        return flows.values().stream().filter(flow -> !flow.id().equals(id)).toList();
    }

    private void checkFunctions(ActiveRules before) {
        Map<String, SavedFunction> old = before.get(SETTING).functions;

        try {
            each(StoredJson.tree(functions.values()), json -> {
                SavedFunction function = SavedFunction.read(json);
                return function.equals(old.get(function.name()))
                        ? function
                        : function.normalised(
                                before.limits(), before.resources().with(FilterContext.UNCHECKED));
            });
        } catch (InvalidDefinitionException e) {
            throw new InvalidDefinitionException(e.problems().stream()
                    .map(fault -> fault.within("functions"))
                    .toList());
        }
    }
}

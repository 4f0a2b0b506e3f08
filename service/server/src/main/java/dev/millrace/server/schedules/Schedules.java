package dev.millrace.server.schedules;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import dev.millrace.logs.routing.FlowNode;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.runtime.Each;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.jobs.JobKind;
import dev.millrace.server.query.sql.SqlException;
import dev.millrace.server.routing.userflows.Scheduling;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.timetable.TimeWindow;
import dev.millrace.server.rules.userflows.Flows;
import dev.millrace.server.rules.userflows.graph.FlowDefinition;
import dev.millrace.server.rules.userflows.graph.QueryNode;
import dev.millrace.server.rules.userflows.graph.QuerySource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Scheduled flows, as the rest of the service sees them: their trial runs, their progress and their jobs. */
public record Schedules(ScheduleServices services, Clock clock) implements Scheduling {
    public JobKind<?> jobs(String node) {
        return new ScheduledJobs(services, node, clock);
    }

    @Override
    public void tryOut(String organization, FlowDefinition flow, Flows among, ReadMemory memory) {
        try (ReadMemory ofRun = memory.part()) {
            runAndCheckTables(organization, flow, among, ofRun);
        }
    }

    private void runAndCheckTables(String organization, FlowDefinition flow, Flows among, ReadMemory memory) {
        QuerySource query = QueryNode.queryOf(flow);
        TimeWindow window = query.timetable().latest(now());
        WindowResult result = trial(organization, query, window, flow.placeOf(flow.start()) + ".query.text", memory);
        if (flow.all(FlowNode.TableEnd.class).findAny().isEmpty()) {
            return;
        }
        ActiveRules saved = services.rules().latest(organization);
        ActiveRules draft = saved.apart(saved.document().with(Flows.SETTING, among));
        String place = "nodes";
        try {
            TableEnds.indexesLookedUp(draft, flow, query);
            for (TableRows rows :
                    services.tables().collect(organization, draft, flow, window, result.parts(), memory.part())) {
                place = flow.placeOf(rows.end()) + ".primary_key";
                services.tables().check(organization, rows);
            }
        } catch (RunException e) {
            throw new InvalidDefinitionException(place, ScheduledJob.describe(e));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Function<FlowDefinition, ObjectNode> progress(Caller caller) {
        Supplier<Map<String, Task>> tasks =
                Suppliers.memoize(() -> ScheduledJobs.byFlow(services.store().of(caller.organization())));
        return flow -> ScheduleViews.schedule(
                Optional.ofNullable(tasks.get().get(flow.id()))
                        .orElseGet(() -> Task.first(caller.organization(), flow, now())),
                flow,
                caller);
    }

    @Override
    public long now() {
        return clock.millis();
    }

    /** @param place of the query's text in the request */
    WindowResult trial(String organization, QuerySource query, TimeWindow window, String place, ReadMemory memory) {
        WindowResult result = new WindowResult(memory);
        try {
            services.queries().read(organization, query, window, result);
            return result;
        } catch (SqlException | RunException e) {
            if (ScheduledJob.isBusy(e)) {
                throw ApiException.tooMany(ScheduledJob.describe(e), Duration.ofSeconds(1));
            }
            throw new InvalidDefinitionException(place, ScheduledJob.describe(e));
        } catch (IOException e) {
            throw ApiException.unavailable("The trial run failed: " + ScheduledJob.describe(e));
        }
    }

    /** Deletes the tasks of flows that are gone. */
    public void forgetDeleted() {
        Map<String, List<Task.Key>> byOrganization =
                services.store().all().stream().map(Task::key).collect(Collectors.groupingBy(Task.Key::organization));
        Each.run(byOrganization.entrySet(), Map.Entry::getKey, keys -> {
            Set<String> flows = ScheduledJobs.flowsIn(services.rules().latest(keys.getKey()))
                    .map(FlowDefinition::id)
                    .collect(Collectors.toSet());
            Each.run(
                    keys.getValue().stream()
                            .filter(key -> !flows.contains(key.flow()))
                            .toList(),
                    services.store()::delete);
        });
    }
}

package dev.millrace.server.app;

import dev.millrace.logs.store.LogStore;
import dev.millrace.server.identity.organizations.Authors;
import dev.millrace.server.query.sql.SqlEngine;
import dev.millrace.server.routing.userflows.FlowCounts;
import dev.millrace.server.routing.userflows.FlowsResource;
import dev.millrace.server.rules.tables.TableStore;
import dev.millrace.server.schedules.QueryEngines;
import dev.millrace.server.schedules.Readiness;
import dev.millrace.server.schedules.ScheduleServices;
import dev.millrace.server.schedules.Schedules;
import dev.millrace.server.schedules.SchedulesResource;
import dev.millrace.server.schedules.StoredRows;
import dev.millrace.server.schedules.TableEnds;
import dev.millrace.server.schedules.TaskStore;
import java.time.Duration;

/** Scheduled flows, and the routes of users' flows, which show their progress. */
final class SchedulesWiring {
    private SchedulesWiring() {}

    static void wire(
            Node node, RulesWiring rules, LogStore store, SqlEngine sql, IndexingWiring ingest, FlowCounts counts) {
        Authors authors = new Authors(node.database);
        node.every(Duration.ofMillis(500), "Watching the rights of authors", authors::refresh);
        ScheduleServices services = new ScheduleServices(
                new TaskStore(node.database),
                rules.book,
                authors,
                new QueryEngines(sql, node.configuration.prometheus),
                ingest.streams::through,
                new TableEnds(new TableStore(node.database), rules.tables, ingest.indexing, counts),
                new StoredRows(store, ingest.usage.corrections()),
                Readiness.inKafka(node.kafka, ingest.main),
                node.readBudget);
        Schedules schedules = new Schedules(services, node.clock);
        node.flowServices.add(schedules);
        node.serve(new SchedulesResource(schedules, services.store()));
        node.serve(new FlowsResource(rules.book, counts, schedules));
        node.runJobs(schedules.jobs(node.leases.node()), rules.book);
        node.every(Duration.ofMinutes(10), "Forgetting deleted schedules", schedules::forgetDeleted);
    }
}

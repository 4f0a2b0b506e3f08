package dev.millrace.server.app;

import dev.millrace.logs.store.LogStore;
import dev.millrace.server.identity.organizations.Accounts;
import dev.millrace.server.replay.restore.BatchRestorer;
import dev.millrace.server.replay.restore.RestoreStore;
import dev.millrace.server.replay.restore.RestoresResource;
import dev.millrace.server.replay.restore.Restoring;
import dev.millrace.server.routing.archives.Archiving;
import dev.millrace.server.rules.RuleBook;
import java.time.Duration;

/** The routes of archives, their writers, and the jobs that restore from them. */
final class ArchivesWiring {
    private ArchivesWiring() {}

    static void wire(
            Node node, Accounts accounts, RuleBook rules, Archiving archiving, LogStore store, IndexingWiring ingest) {
        rules.declare(archiving.setting());
        archiving.resources(accounts.roles(), node.clock).forEach(node::serve);
        node.closeIn(Phase.FORWARDING, archiving::stopWriting);
        node.every(Duration.ofMillis(250), "Following the archives", archiving::follow);
        node.every(Duration.ofSeconds(15), "Keeping the archives' topics", archiving::maintainTopics);
        node.every(Duration.ofSeconds(1), "Saving the archives' status", archiving::saveStatus);

        RestoreStore restores = new RestoreStore(node.database, node.counters, node.clock);
        BatchRestorer restorer = new BatchRestorer(store, ingest.indexing, ingest.usage);
        node.serve(new RestoresResource(restores, rules, archiving.setting(), accounts, node.clock));
        node.runJobs(new Restoring(restores, rules, archiving, restorer, node.readBudget), rules);
    }
}

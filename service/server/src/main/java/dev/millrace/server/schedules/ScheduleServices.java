package dev.millrace.server.schedules;

import dev.millrace.runtime.Sink;
import dev.millrace.runtime.reading.ReadBudget;
import dev.millrace.server.identity.organizations.Authors;
import dev.millrace.server.ingest.streams.StreamWriter;
import dev.millrace.server.platform.counters.Tallies;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.userflows.graph.FlowDefinition;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** The stores and engines that a run of a scheduled flow reads from and writes to. */
public record ScheduleServices(
        TaskStore store,
        RuleBook rules,
        Authors authors,
        WindowQueries queries,
        Writer writer,
        TableEnds tables,
        StoredRows stored,
        Readiness.Marks marks,
        ReadBudget budget) {
    /** Takes events through a flow into its indexes, streams and destinations. */
    @FunctionalInterface
    public interface Writer {
        Sink.Delivery prepare(
                String organization,
                ActiveRules rules,
                FlowDefinition flow,
                List<StreamWriter.Entry> entries,
                boolean again,
                Consumer<Tallies> onCounted)
                throws IOException;
    }
}

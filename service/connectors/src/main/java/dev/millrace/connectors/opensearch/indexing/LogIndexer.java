package dev.millrace.connectors.opensearch.indexing;

import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.Settled;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Sink;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/**
 * The sink of the built-in flow: it leaves each log in an organization's indexes or rejects, once.
 *
 * @param onSettled hears of each batch once, when all of it is stored
 */
public record LogIndexer(OpenSearch cluster, DailyIndexes indexes, Consumer<Batch<Settled>> onSettled)
        implements Sink<Outcome> {
    @Override
    public Delivery prepare(Batch<Outcome> batch) throws IOException {
        Writes writes = new Writes(batch, indexes);
        return () -> {
            writes.send(cluster);
            List<Placement> inDoubt = batch.redelivered() || writes.wasHeldUp()
                    ? writes.placements()
                    : writes.placements().stream()
                            .filter(Placement::mayBeElsewhere)
                            .toList();
            if (!inDoubt.isEmpty()) {
                new Sweep(batch.lane(), inDoubt, indexes).send(cluster);
            }
            onSettled.accept(batch.with(
                    writes.placements().stream().map(Placement::settled).toList()));
        };
    }
}

package dev.millrace.connectors.opensearch.logs;

import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.OpenSearchException;
import dev.millrace.logs.store.StandardStore;
import dev.millrace.logs.store.StoredDay;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.opensearch.client.opensearch._types.FieldValue;
import org.opensearch.client.opensearch.core.SearchRequest;
import org.opensearch.client.opensearch.indices.AddBlockResponse;
import org.opensearch.client.opensearch.indices.IndexSettings;
import org.opensearch.client.opensearch.indices.add_block.IndicesBlockOptions;

/** Hands a day's index over to another tier: blocks its writes, reads it whole, and drops it. */
public record SealedDays(OpenSearch cluster) {
    private static final int NOT_FOUND = 404;
    private static final int FIRST_PAGE = 100;
    private static final int MAX_PAGE = 10_000;

    /** OpenSearch builds a reply whole, so pages of large logs are kept short. This is their size when parsed. */
    private static final long PAGE_BYTES = 32 << 20;

    /** The block returns once the writes that were under way have ended. */
    public String seal(StoredDay day) throws IOException {
        AddBlockResponse blocked = cluster.client()
                .indices()
                .addBlock(block -> block.index(day.name()).block(IndicesBlockOptions.Write));
        // An index that had the block already is not listed.
        if (!blocked.acknowledged()
                || !(blocked.shardsAcknowledged() || blocked.indices().isEmpty())) {
            throw new IOException("Not every shard of " + day.name() + " has stopped taking writes");
        }
        if (cluster.client()
                        .indices()
                        .refresh(request -> request.index(day.name()))
                        .shards()
                        .failed()
                > 0) {
            throw new IOException("Some shards of " + day.name() + " could not be refreshed");
        }
        return uuidOf(day);
    }

    public void unseal(StoredDay day) throws IOException {
        cluster.client()
                .indices()
                .putSettings(request -> request.index(day.name())
                        .ignoreUnavailable(true)
                        .settings(settings -> settings.blocks(blocks -> blocks.write(false))));
    }

    public void export(StoredDay day, StandardStore.Exporter exporter) throws IOException {
        long logs = cluster.client().count(request -> request.index(day.name())).count();
        try (ReadMemory memory = cluster.memory().part()) {
            Export export = new Export(exporter, memory);
            for (int size = FIRST_PAGE, hits = size; hits > 0; ) {
                SearchRequest.Builder page = SearchRequests.of(List.of(day.name()), Clause.everything(), size)
                        .sort(SearchRequests.byTimeAndId(true))
                        .version(true);
                hits = cluster.search(
                        export.after.isEmpty() ? page : page.searchAfter(export.after),
                        SearchReply.FILTER + ",hits.hits._version,hits.hits.sort",
                        reply -> SearchReply.read(reply, memory, LogMapping.DERIVED, export));
                size = (int) Math.max(1, Math.min(MAX_PAGE, PAGE_BYTES * export.logs / Math.max(1, export.bytes)));
            }
            // A reply that broke off is repeated by another host, which gives some logs twice.
            if (export.logs != logs) {
                throw new IOException(day.name() + " has " + logs + " logs, but " + export.logs + " were read");
            }
        }
    }

    public boolean isStill(StoredDay day, String seal) throws IOException {
        try {
            return uuidOf(day).equals(seal);
        } catch (OpenSearchException e) {
            if (e.status() == NOT_FOUND) {
                return false;
            }
            throw e;
        }
    }

    private String uuidOf(StoredDay day) throws IOException {
        IndexSettings all = cluster.client()
                .indices()
                .getSettings(request -> request.index(day.name()).name("index.uuid"))
                .get(day.name())
                .settings();
        return Objects.requireNonNull(
                Objects.requireNonNull(Objects.requireNonNull(all).index()).uuid());
    }

    private static final class Export implements SearchReply.Visitor {
        private final StandardStore.Exporter exporter;
        private final ReadMemory memory;
        private List<FieldValue> after = List.of();
        private long logs;
        private long bytes;

        Export(StandardStore.Exporter exporter, ReadMemory memory) {
            this.exporter = exporter;
            this.memory = memory;
        }

        @Override
        public boolean visit(SearchReply.Hit hit) throws IOException {
            exporter.accept(hit.log(), hit.version());
            after = hit.searchAfter();
            logs++;
            bytes += memory.used();
            memory.releaseAll();
            return true;
        }
    }
}

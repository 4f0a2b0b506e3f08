package dev.millrace.connectors.opensearch.indexing;

import dev.millrace.connectors.opensearch.OpenSearch;
import java.io.IOException;

/** Shows tests of other packages the number of zones that {@link ShardCounter} reads from a cluster. */
public final class BalancedZones {
    private BalancedZones() {}

    public static int of(OpenSearch cluster) throws IOException {
        return ShardCounter.balancedZones(ShardCounter.settingsOf(cluster));
    }
}

package dev.millrace.server.logmetrics;

import dev.millrace.connectors.kafka.LogIds;
import java.util.List;

/**
 * The logs of one batch, which lie side by side in a partition. OpenSearch tells when a stored log is delivered again;
 * for an excluded one, only the spans that were counted do.
 */
record CountedSpan(String first, String last) {
    static CountedSpan between(String firstId, String lastId) {
        return new CountedSpan(LogIds.placeOf(firstId), LogIds.placeOf(lastId));
    }

    static boolean anyHolds(List<CountedSpan> spans, String id) {
        String place = LogIds.placeOf(id);
        for (CountedSpan span : spans) {
            if (span.first.compareTo(place) <= 0 && place.compareTo(span.last) <= 0) {
                return true;
            }
        }
        return false;
    }
}

package dev.millrace.server.replay.reprocess;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import dev.millrace.dates.IsoDates;
import dev.millrace.server.replay.ReplayResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;

/** A job as the API shows it. */
final class ReprocessJobView {
    private ReprocessJobView() {}

    /** The attribute {@code progress} is the share of the range's Kafka records that is done, from 0 to 1. */
    static ObjectNode of(ReprocessJob job) {
        ReprocessJob.Order order = job.order();
        Map<String, Long> counts = job.progress().counts();
        Map<ReplayResult, Long> results =
                Maps.toMap(List.of(ReplayResult.values()), result -> counts.getOrDefault(result.label(), 0L));
        long selected = results.values().stream().mapToLong(Long::longValue).sum();
        List<String> warnings = new ArrayList<>(new TreeSet<>(job.progress().warnings()));
        if (counts.containsKey(BatchReprocessor.UNDATED)) {
            warnings.add("Logs that were passed over, because their Kafka records have no timestamp and no stored copy"
                    + " tells when they were received: " + counts.get(BatchReprocessor.UNDATED));
        }
        String failure = job.progress().failure();
        if (failure != null) {
            warnings.add(0, "The last attempt failed, and is being repeated: " + failure);
        }
        boolean retrying = failure != null && job.status() == ReprocessJob.Status.RUNNING;
        ObjectNode view =
                JsonNodeFactory.instance.objectNode().put("id", job.id()).put("type", "reprocess_job");
        ObjectNode attributes = view.putObject("attributes")
                .put("status", retrying ? "retrying" : job.status().name().toLowerCase(Locale.ROOT))
                .put("query", order.query())
                .put("from", IsoDates.format(order.from()))
                .put("to", IsoDates.format(order.to()))
                .put("ignore_date_window", order.ignoreDateWindow())
                .put("author", order.author())
                .put("created_at", IsoDates.format(job.createdAt()))
                .put("updated_at", IsoDates.format(job.updatedAt()))
                .put("progress", 1 - (double) job.progress().recordsLeft() / Math.max(1, order.records()))
                .put("scanned", counts.getOrDefault(BatchReprocessor.SCANNED, 0L))
                .put("selected", selected);
        results.forEach((result, count) -> attributes.put(result.label(), count));
        warnings.forEach(attributes.putArray("warnings")::add);
        return view;
    }
}

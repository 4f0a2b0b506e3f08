package dev.millrace.connectors.flex.files;

import com.google.common.collect.Range;
import dev.millrace.connectors.kafka.LogIds;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/**
 * The first and the last of some logs' ids, for each Kafka partition. A partition's ids ascend, so these tell which few files
 * can hold a log. Ids that are not from Kafka have a range for each kind of origin.
 */
public record IdRanges(Map<String, Range<String>> byPartition) {
    IdRanges() {
        this(new HashMap<>());
    }

    public static IdRanges of(Collection<String> ids) {
        IdRanges ranges = new IdRanges();
        ids.forEach(ranges::add);
        return ranges;
    }

    /** All ids that start so, where the prefix has at least their kind and its colon. */
    public static IdRanges startingWith(String prefix) {
        return new IdRanges(Map.of(kindOf(prefix), Range.closed(prefix, prefix + Character.MAX_VALUE)));
    }

    void add(String id) {
        add(LogIds.isOne(id) ? LogIds.partitionOf(id) : kindOf(id), Range.singleton(id));
    }

    void add(String partition, Range<String> ids) {
        byPartition.merge(partition, ids, Range::span);
    }

    void add(IdRanges more) {
        more.byPartition.forEach(this::add);
    }

    private static String kindOf(String id) {
        return id.substring(0, id.indexOf(':') + 1);
    }
}

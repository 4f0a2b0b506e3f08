package dev.millrace.rules.statistics;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a pipeline, a processor or a grok rule has done since it was compiled.
 *
 * @param place where it is in its pipeline's definition; empty for the pipeline itself
 * @param seen the logs that reached it
 * @param matched those that passed a pipeline's filter, that a processor acted on, or that a rule matched
 * @param failed those on which a processor broke, or a rule exhausted its budget
 * @param cpuNanos the time spent in it and its children, estimated from a sample of the logs
 */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record Statistics(
        String place,
        String type,
        String name,
        boolean enabled,
        long seen,
        long matched,
        long failed,
        long cpuNanos,
        List<Statistics> children) {
    public Statistics withEnabled(boolean wanted) {
        return new Statistics(place, type, name, wanted, seen, matched, failed, cpuNanos, children);
    }

    /** This node and all below it, in the order of the definition. */
    public Stream<Statistics> flattened() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(Statistics::flattened));
    }

    public Optional<Statistics> at(String wanted) {
        return flattened().filter(node -> node.place.equals(wanted)).findFirst();
    }
}

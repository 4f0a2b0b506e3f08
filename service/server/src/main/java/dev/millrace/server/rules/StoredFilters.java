package dev.millrace.server.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.definition.Problem;
import dev.millrace.rules.query.QueryException;
import dev.millrace.rules.query.QueryReading;
import dev.millrace.rules.query.QueryReading.Subject;
import dev.millrace.rules.unit.Units;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The queries in a rule document, read with that document's facets. Filters and facets are edited apart and depend on
 * each other, so every save checks them together.
 */
public final class StoredFilters {
    /** The part of a document that holds the pipelines. Every other part is named as its setting is. */
    public static final String PIPELINES = "pipelines";

    private static final List<String> SETTINGS_WITH_FILTERS =
            List.of("indexes", "metrics", "destinations", "flows", "archives");

    /**
     * A stored filter that cannot be honoured.
     *
     * @param name of the pipeline, index, metric, destination, flow or function
     * @param place within the pipeline, or within the setting
     */
    public record Fault(String part, String name, String place, String query, String reason) {
        @Override
        public String toString() {
            return reason + " (in " + part + ", \"" + name + "\")";
        }
    }

    private record Filter(String part, String name, String place, Text text) {}

    private record Text(String query, Subject subject) {
        QueryReading readWith(Units units) {
            return QueryReading.of(query, units, subject);
        }

        /** A stored filter always is. Anything else only shares the name, as a destination's header might. */
        boolean isWellFormed() {
            try {
                readWith(Units.PRESET);
                return true;
            } catch (QueryException notAQuery) {
                return false;
            }
        }
    }

    private final Units units;
    private final List<Filter> filters = new ArrayList<>();

    StoredFilters(RuleDocument document) {
        units = document.get(Facets.SETTING).units();
        document.pipelines().forEach(pipeline -> collect(PIPELINES, pipeline.name(), "", pipeline.definition()));
        document.settings().forEach((setting, json) -> {
            if (SETTINGS_WITH_FILTERS.contains(setting)) {
                collect(setting, "", "", json);
            }
        });
    }

    List<Fault> faults() {
        return filters.stream().flatMap(filter -> faultOf(filter).stream()).toList();
    }

    /**
     * Refuses a change that adds a filter which cannot be honoured, or takes away a unit that a filter relies on. A
     * filter that was faulty before stands in the way of no change.
     */
    static void check(ActiveRules before, RuleDocument next) {
        StoredFilters old = new StoredFilters(before.document());
        StoredFilters changed = new StoredFilters(next);
        Set<Text> known = new HashSet<>();
        old.filters.forEach(filter -> known.add(filter.text()));
        List<Problem> problems = new ArrayList<>();
        for (Filter filter : changed.filters) {
            if (!known.contains(filter.text())) {
                changed.faultOf(filter).ifPresent(fault -> problems.add(new Problem(fault.place(), fault.toString())));
            } else if (!old.units.equals(changed.units)) {
                lostUnit(filter, old.units, changed.units).ifPresent(problems::add);
            }
        }
        if (!problems.isEmpty()) {
            throw new InvalidDefinitionException(problems);
        }
    }

    /** It names no query, since whoever edits facets may not be allowed to read the filter. */
    private static Optional<Problem> lostUnit(Filter filter, Units before, Units after) {
        Set<String> stillMeasured = filter.text().readWith(after).measured();
        return filter.text().readWith(before).measured().stream()
                .filter(path -> !stillMeasured.contains(path))
                .sorted()
                .findFirst()
                .map(path -> new Problem(
                        "unit",
                        "a filter in " + filter.part() + ", \"" + filter.name() + "\", relies on the unit of @" + path
                                + "; change that filter first"));
    }

    private Optional<Fault> faultOf(Filter filter) {
        QueryException objection = filter.text().readWith(units).objection();
        return Optional.ofNullable(objection)
                .map(found -> new Fault(
                        filter.part(),
                        filter.name(),
                        filter.place(),
                        filter.text().query(),
                        String.valueOf(found.getMessage())));
    }

    /** Every filter is a member named {@code query}, except that of an array processor. */
    private void collect(String part, String outerName, String place, JsonNode json) {
        if (json.isArray()) {
            for (int i = 0; i < json.size(); i++) {
                collect(part, outerName, place + "[" + i + "]", json.get(i));
            }
            return;
        }
        String name =
                outerName.isEmpty() ? json.path("name").asText(json.path("id").asText()) : outerName;
        for (Map.Entry<String, JsonNode> member : json.properties()) {
            String inner = place.isEmpty() ? member.getKey() : place + "." + member.getKey();
            if (member.getValue().isContainerNode()) {
                collect(part, name, inner, member.getValue());
            } else if (inner.endsWith(".operation.filter") || member.getKey().equals("query")) {
                boolean onMembers = inner.endsWith(".operation.filter") || inner.contains(".mappers[");
                Text text = new Text(member.getValue().asText(), onMembers ? Subject.MEMBERS : Subject.LOGS);
                if (text.isWellFormed()) {
                    filters.add(new Filter(part, name, inner, text));
                }
            }
        }
    }
}

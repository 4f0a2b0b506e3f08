package dev.millrace.rules.pipeline;

import dev.millrace.rules.event.Event;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.query.Field;
import dev.millrace.rules.query.Query;
import dev.millrace.rules.query.Words;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the pipelines that could match a log, by its source and its service, so that the others cost it nothing. */
final class PipelineIndex {
    private static final int[] NONE = {};

    private final Pipeline[] pipelines;

    /** The positions, ascending, of the pipelines that any log may match. */
    private final int[] general;

    /** Each list includes the general pipelines. */
    private final Map<String, int[]> bySource = new HashMap<>();

    private final Map<String, int[]> byService = new HashMap<>();

    PipelineIndex(List<Pipeline> all) {
        pipelines = all.stream().filter(Pipeline::isEnabled).toArray(Pipeline[]::new);
        int[] unrestricted = NONE;
        for (int position = 0; position < pipelines.length; position++) {
            Query filter = pipelines[position].filter();
            Optional<Set<String>> sources = filter.requiredSources();
            Optional<Set<String>> services = servicesAsSources(filter).requiredSources();
            if (services.isPresent()) {
                add(byService, services.get(), NONE, position);
            } else if (sources.isPresent()) {
                add(bySource, sources.get(), unrestricted, position);
            } else {
                add(bySource, Set.copyOf(bySource.keySet()), NONE, position);
                unrestricted = appended(unrestricted, position);
            }
        }
        general = unrestricted;
    }

    /** Runs the candidates in their order. No processor changes a log's source, but one may change its service. */
    void apply(Event event, Context context) {
        int[] ofSource = find(bySource, event.source(), general);
        int nextOfSource = 0;
        String service = event.service();
        int[] ofService = find(byService, service, NONE);
        int done = -1;
        while (true) {
            if (!Objects.equals(service, event.service())) {
                service = event.service();
                ofService = find(byService, service, NONE);
            }
            int next = nextOfSource < ofSource.length ? ofSource[nextOfSource] : pipelines.length;
            for (int position : ofService) {
                if (position > done) {
                    next = Math.min(next, position);
                    break;
                }
            }
            if (next == pipelines.length) {
                return;
            }
            if (nextOfSource < ofSource.length && next == ofSource[nextOfSource]) {
                nextOfSource++;
            }
            pipelines[next].apply(event, context);
            done = next;
        }
    }

    private static int[] find(Map<String, int[]> index, @Nullable String name, int[] otherwise) {
        return name == null || index.isEmpty() ? otherwise : index.getOrDefault(Words.fold(name), otherwise);
    }

    private static void add(Map<String, int[]> index, Set<String> names, int[] initial, int position) {
        names.forEach(name -> index.put(name, appended(index.getOrDefault(name, initial), position)));
    }

    private static int[] appended(int[] positions, int position) {
        int[] longer = Arrays.copyOf(positions, positions.length + 1);
        longer[positions.length] = position;
        return longer;
    }

    /** What a query asks of the service, asked of the source instead, so that the same analysis applies. */
    private static Query servicesAsSources(Query query) {
        if (query instanceof Query.And and) {
            return new Query.And(
                    and.parts().stream().map(PipelineIndex::servicesAsSources).toList());
        }
        if (query instanceof Query.Or or) {
            return new Query.Or(
                    or.parts().stream().map(PipelineIndex::servicesAsSources).toList());
        }
        return query instanceof Query.Term term && term.field() == Field.Reserved.SERVICE
                ? new Query.Term(Field.Reserved.SOURCE, term.match())
                : Query.all();
    }
}

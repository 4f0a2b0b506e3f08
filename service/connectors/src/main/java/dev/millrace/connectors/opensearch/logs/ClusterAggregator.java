package dev.millrace.connectors.opensearch.logs;

import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.OpenSearch;
import dev.millrace.connectors.opensearch.OpenSearchException;
import dev.millrace.connectors.opensearch.PartialAnswerException;
import dev.millrace.dates.IsoDates;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.store.Aggregation;
import dev.millrace.logs.store.Aggregation.Group;
import dev.millrace.logs.store.Aggregation.Measure;
import dev.millrace.logs.store.Aggregation.Warning;
import dev.millrace.logs.store.Dimension;
import dev.millrace.logs.store.LogSearch;
import dev.millrace.logs.store.TooCostlyException;
import dev.millrace.rules.limits.EventLimits;
import dev.millrace.rules.limits.Limits;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.opensearch.client.opensearch._types.aggregations.TermsAggregation;
import org.opensearch.client.opensearch.core.SearchRequest;

/** Has OpenSearch aggregate exactly the logs that a search selects, within limits. Safe on any thread. */
public record ClusterAggregator(OpenSearch openSearch, Duration maxTime, int maxConfirmedLogs) {
    private static final Duration MAX_TIME = Duration.ofSeconds(30);
    private static final int MAX_CONFIRMED_LOGS = 50_000;
    private static final int SCAN_PAGE = 1_000;

    /** The memory for a confirmed log's id, which is held as a text, in the query's tree and in the request. */
    private static final int ID_BYTES = 256;

    /** For up to this many logs a t-digest is quick enough, and it does not round the percentiles of a few values. */
    private static final int FEW_LOGS = 20_000;

    /** An HDR histogram takes zero, and positive values within a bounded ratio. */
    private static final double SMALLEST_IN_HISTOGRAM = 1e-3;

    private static final double LARGEST_IN_HISTOGRAM = 1e12;

    public ClusterAggregator(OpenSearch openSearch) {
        this(openSearch, MAX_TIME, MAX_CONFIRMED_LOGS);
    }

    /**
     * @param search which logs; its order and paging play no part
     * @param facets the present ones, which logs from before their time are given
     * @throws TooCostlyException past a limit
     * @throws IOException if the cluster, or any part of the indexes, does not answer
     */
    public Aggregation.Result aggregate(
            LogSearch.Request search, Aggregation aggregation, FacetFields facets, Limits limits) throws IOException {
        double buckets = aggregation.buckets(search.to() - search.from());
        if (buckets > Aggregation.MAX_BUCKETS) {
            throw new TooCostlyException("The groups times the points of the time series make " + (long) buckets
                    + " buckets, over the limit of " + Aggregation.MAX_BUCKETS
                    + ". Lower the groups' limits, or lengthen the interval");
        }
        FacetFiller filler = new FacetFiller(openSearch, facets, new EventLimits(limits, null, facets.paths()));
        return new Run(search, aggregation).answer(buckets, filler);
    }

    /** The requests behind one answer, which share a deadline. */
    private final class Run {
        private final LogSearch.Request search;
        private final Aggregation aggregation;
        private final long deadline = System.nanoTime() + maxTime.toNanos();
        private Clause selection;

        Run(LogSearch.Request search, Aggregation aggregation) throws IOException {
            this.search = search;
            this.aggregation = aggregation;
            Translation translation = Translation.of(search, openSearch);
            selection = translation.dsl();
            if (!translation.exact()) {
                // confirmedIds() reads the selection, so that is narrowed to the doubtful logs first.
                selection = translation.doubtful();
                selection = Clause.anyOf(translation.certain(), Clause.ids(confirmedIds()));
            }
        }

        Aggregation.Result answer(double buckets, FacetFiller filler) throws IOException {
            List<Warning> leftOut = leftOut(filler);
            AggregationDsl dsl = new AggregationDsl(aggregation, buckets, fitForHistograms(buckets), indexes());
            AggregatedGroup reply = ask(dsl.addTo(request()));
            return AggregationReply.read(reply, aggregation, dsl.tagValues(), leftOut);
        }

        /** Where OpenSearch can only narrow the search, the query itself has to see each candidate. */
        private List<String> confirmedIds() throws IOException {
            long candidates = count(Clause.everything());
            if (candidates == 0) {
                return List.of();
            }
            if (candidates > maxConfirmedLogs) {
                throw new TooCostlyException("This query has to be checked against " + candidates
                        + " logs one by one, over the limit of " + maxConfirmedLogs
                        + ". Shorten the time range, or add a term on a field");
            }
            openSearch.memory().reserve(ID_BYTES * candidates);
            ClusterSearch logs = new ClusterSearch(openSearch, Duration.ofMillis(millisLeft()));
            List<String> ids = new ArrayList<>();
            LogSearch.Position after = null;
            do {
                millisLeft(); // Throws once the time is up.
                after = logs.search(
                                search.page(SCAN_PAGE, after),
                                Translation.superset(selection),
                                log -> ids.add(log.id()))
                        .next();
            } while (after != null);
            return ids;
        }

        private Map<String, Clause> indexes() throws IOException {
            Map<String, Clause> indexes = new TreeMap<>();
            if (aggregation.usesIndex()) {
                TermsAggregation names = DimensionField.INDEX
                        .listed()
                        .size(Aggregation.MAX_BUCKETS)
                        .build();
                SearchRequest.Builder days = request().aggregations("days", names.toAggregation());
                for (AggregatedGroup day : ask(days).groups("days")) {
                    String name = IndexNames.indexOf(day.key().asText());
                    indexes.put(name, IndexTranslator.named(search.organization(), name));
                }
            }
            return indexes;
        }

        private Set<Dimension> fitForHistograms(double buckets) throws IOException {
            List<Dimension> measured = Aggregation.dimensionsOf(
                            aggregation.measures().filter(Measure::isPercentile))
                    .toList();
            Set<Dimension> fit = new HashSet<>();
            if (measured.isEmpty()
                    || Math.max(buckets, groupsRankedByPercentile()) > AggregationDsl.MAX_HISTOGRAMS
                    || count(Clause.everything()) <= FEW_LOGS) {
                return fit;
            }
            for (Dimension dimension : measured) {
                String field = DimensionField.of(dimension).field();
                Clause unfit = Clause.anyOf(
                        Clause.strictlyBetween(field, null, 0.0),
                        Clause.strictlyBetween(field, 0.0, SMALLEST_IN_HISTOGRAM),
                        Clause.strictlyBetween(field, LARGEST_IN_HISTOGRAM, null));
                if (count(unfit) == 0) {
                    fit.add(dimension);
                }
            }
            return fit;
        }

        /** Ranking needs the percentile of every group, whatever the limit, and each takes memory. */
        private double groupsRankedByPercentile() throws IOException {
            double ranked = 0;
            double outer = 1;
            for (Group group : aggregation.groups()) {
                Measure sortedBy = group.sortedBy();
                if (sortedBy != null && sortedBy.isPercentile()) {
                    String field = DimensionField.of(group.by()).field();
                    SearchRequest.Builder distinct =
                            request().aggregations("values", values -> values.cardinality(of -> of.field(field)));
                    ranked += outer * (long) ask(distinct).number("values");
                }
                outer *= group.values();
            }
            if (ranked > Aggregation.MAX_BUCKETS) {
                throw new TooCostlyException("Sorting by a percentile would rank about " + (long) ranked
                        + " groups, over the limit of " + Aggregation.MAX_BUCKETS
                        + ". Narrow the search, or sort by another measure");
            }
            return ranked;
        }

        private List<Warning> leftOut(FacetFiller filler) throws IOException {
            Stream<Measure> ofValues =
                    aggregation.measures().filter(measure -> measure.statistic() != Aggregation.Statistic.COUNT);
            List<Dimension> used = Stream.concat(
                            aggregation.groups().stream().map(Group::by), Aggregation.dimensionsOf(ofValues))
                    .filter(dimension -> !dimension.isTag() && !dimension.isIndex())
                    .distinct()
                    .toList();
            List<Warning> warnings = new ArrayList<>();
            for (Dimension dimension : used) {
                Clause untyped = DimensionField.of(dimension).untyped();
                AggregatedGroup found = datesOf(untyped);
                if (found.count() > 0) {
                    filler.fill(search, selected(untyped), dimension);
                    found = datesOf(untyped);
                }
                if (found.count() > 0) {
                    warnings.add(leftOut(dimension, found));
                }
            }
            return warnings;
        }

        private AggregatedGroup datesOf(Clause filter) throws IOException {
            return ask(request(filter)
                    .aggregations("min", first -> first.min(min -> min.field(LogMapping.TIMESTAMP)))
                    .aggregations("max", last -> last.max(max -> max.field(LogMapping.TIMESTAMP))));
        }

        private Warning leftOut(Dimension dimension, AggregatedGroup dates) {
            long count = dates.count();
            return new Warning(
                    "logs_left_out",
                    count + (count == 1 ? " log is" : " logs are") + " left out of the groups and measures of "
                            + dimension.name(),
                    "Dated from " + IsoDates.format((long) dates.number("min")) + " to "
                            + IsoDates.format((long) dates.number("max"))
                            + ", they predate the facet and were too many to be given it at once, so ask again; or"
                            + " their value is too large for its type, or their index has no room for it."
                            + " Counts that are not grouped by it include them.");
        }

        private Clause selected(Clause filter) {
            return Clause.allOf(Clause.timeBetween(search.from(), search.to()), selection, filter);
        }

        private long count(Clause filter) throws IOException {
            return ask(request(filter)).count();
        }

        private SearchRequest.Builder request() {
            return request(Clause.everything());
        }

        private SearchRequest.Builder request(Clause filter) {
            return SearchRequests.of(SearchRequests.patternsOf(search), selected(filter), 0)
                    .trackTotalHits(total -> total.enabled(true))
                    .timeout(millisLeft() + 1 + "ms");
        }

        private AggregatedGroup ask(SearchRequest.Builder request) throws IOException {
            try {
                return AggregatedGroup.of(openSearch.search(request));
            } catch (PartialAnswerException e) {
                if (e.timedOut()) {
                    throw outOfTime();
                }
                throw e;
            } catch (OpenSearchException e) {
                List<String> causes = e.error().findValuesAsText("type");
                if (causes.contains("too_many_buckets_exception") || causes.contains("circuit_breaking_exception")) {
                    throw new TooCostlyException("The aggregation is over OpenSearch's limit on buckets"
                            + " (search.max_buckets) or on memory. Ask for fewer groups or points");
                }
                if (e.error().findValuesAsText("reason").stream().anyMatch(why -> why.contains("Time exceeded"))) {
                    throw outOfTime();
                }
                throw e;
            }
        }

        private long millisLeft() {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                throw outOfTime();
            }
            return Duration.ofNanos(left).toMillis();
        }

        private TooCostlyException outOfTime() {
            return new TooCostlyException("The aggregation took longer than the limit of " + maxTime.toSeconds()
                    + " seconds. Shorten the time range, or narrow the query");
        }
    }
}

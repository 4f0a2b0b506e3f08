package dev.millrace.server.query.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableBiMap;
import dev.millrace.logs.store.LogSearch.Request;
import dev.millrace.logs.store.Tier;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.query.Query;
import dev.millrace.rules.unit.Units;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.platform.http.ApiException;
import java.net.URLEncoder;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a client asks of a search, from the body of a POST or the query string of a GET. */
record SearchParameters(Request request, String queryText) {
    private static final int DEFAULT_LIMIT = 10;
    private static final int MAX_LIMIT = 1_000;
    private static final String ASCENDING = "timestamp";
    private static final String DESCENDING = "-timestamp";
    private static final List<String> ALL_INDEXES = List.of("*");
    private static final List<String> FILTER_KEYS = List.of("query", "from", "to", "indexes");
    private static final String TIER = "storage_tier";
    private static final ImmutableBiMap<String, Tier> TIERS =
            ImmutableBiMap.of("indexes", Tier.STANDARD, "flex", Tier.FLEX);
    private static final Pattern NESTED_NAME = Pattern.compile("(filter|page|options)\\[(\\w+)]");

    /** @throws InvalidDefinitionException with every fault of the request */
    static SearchParameters read(JsonNode body, String organization, Units units, Instant now) {
        Definition given = strict(body);
        Definition filter = given.objectOrEmpty("filter").refuseUnknownKeys();
        Definition page = given.objectOrEmpty("page").refuseUnknownKeys();
        SearchTimes times = new SearchTimes(now, zone(given.objectOrEmpty("options")));

        Query query = parsed(filter, "query", "*", text -> Query.parseSearch(text, units));
        Long from = parsed(filter, "from", "now-15m", times::start);
        Long to = parsed(filter, "to", "now", times::end);
        Cursor cursor = parsed(page, "cursor", "", text -> text.isEmpty() ? null : Cursor.decode(text));
        if (cursor == null && from != null && to != null && from > to) {
            filter.problem("from", Instant.ofEpochMilli(from) + " is after filter.to, " + Instant.ofEpochMilli(to));
        }
        Tier tier = filter.has(TIER) ? TIERS.get(filter.choice(TIER, List.copyOf(TIERS.keySet()), "indexes")) : null;
        List<String> indexes = indexes(filter);
        long limit = page.integer("limit", DEFAULT_LIMIT, 1, MAX_LIMIT);
        boolean ascending =
                given.choice("sort", List.of(ASCENDING, DESCENDING), DESCENDING).equals(ASCENDING);
        given.finish();

        Request request = new Request(
                organization,
                indexes,
                requireNonNull(query),
                cursor == null ? requireNonNull(from) : cursor.from(),
                cursor == null ? requireNonNull(to) : cursor.to(),
                ascending,
                (int) limit,
                cursor == null ? null : cursor.after(),
                tier,
                List.of());
        return new SearchParameters(request, filter.text("query", "*"));
    }

    /** Reads a request that may have no unknown key, since a search without its filter would return everything. */
    static Definition strict(JsonNode body) {
        Definition given = Definition.of(body).refuseUnknownKeys();
        FILTER_KEYS.stream()
                .filter(body::has)
                .forEach(key -> given.problem(key, "unknown key; did you mean \"" + key + "\" inside \"filter\"?"));
        return given;
    }

    /** The same search, in only those indexes that the caller may read. */
    SearchParameters within(Caller caller) {
        List<String> indexes = caller.indexesAmong(Permission.LOGS_READ_DATA, request.indexes());
        if (indexes.size() > Request.MAX_INDEXES) {
            throw ApiException.badRequest("filter.indexes: name at most " + Request.MAX_INDEXES + " of your indexes");
        }
        return new SearchParameters(request.in(indexes), queryText);
    }

    /** The body that a query string such as {@code filter[query]=a&page[limit]=5} stands for. */
    static JsonNode asBody(Map<String, List<String>> parameters) {
        ObjectNode body = JsonNodeFactory.instance.objectNode();
        ObjectNode plain = body.objectNode();
        parameters.forEach((name, values) -> {
            Matcher nested = NESTED_NAME.matcher(name);
            if (name.equals("filter[indexes]")) {
                Arrays.stream(String.join(",", values).split(","))
                        .filter(index -> !index.isBlank())
                        .forEach(index -> body.withObjectProperty("filter")
                                .withArrayProperty("indexes")
                                .add(index.strip()));
            } else if (nested.matches()) {
                body.withObjectProperty(nested.group(1)).put(nested.group(2), values.get(0));
            } else {
                plain.put(name, values.get(0));
            }
        });
        return body.setAll(plain);
    }

    /** The query string of a GET for the page at a cursor. */
    String queryString(String cursor) {
        return String.join(
                        "&",
                        parameter("filter[query]", queryText),
                        parameter("filter[indexes]", String.join(",", request.indexes())),
                        parameter("sort", request.ascending() ? ASCENDING : DESCENDING),
                        parameter("page[limit]", Integer.toString(request.limit())),
                        parameter("page[cursor]", cursor))
                + (request.tier() == null
                        ? ""
                        : "&"
                                + parameter(
                                        "filter[" + TIER + "]",
                                        requireNonNull(TIERS.inverse().get(request.tier()))));
    }

    private static String parameter(String name, String value) {
        return URLEncoder.encode(name, UTF_8) + "=" + URLEncoder.encode(value, UTF_8);
    }

    /** Datadog's clients always send a time zone, UTC unless told otherwise, so an offset may stand beside that one. */
    static ZoneId zone(Definition options) {
        String name = options.refuseUnknownKeys().text("timezone", "UTC");
        String offsetKey = options.has("time_offset") ? "time_offset" : "timeOffset";
        if (!options.has(offsetKey)) {
            try {
                return ZoneId.of(name.strip().replace(' ', '+'));
            } catch (DateTimeException e) {
                options.problem("timezone", "must be a zone such as UTC, UTC+1 or Europe/Paris");
                return ZoneOffset.UTC;
            }
        }
        long seconds = options.integer(offsetKey);
        if (!name.equals("UTC")) {
            options.problem(offsetKey, "cannot be given together with a timezone");
        }
        if (seconds < ZoneOffset.MIN.getTotalSeconds() || seconds > ZoneOffset.MAX.getTotalSeconds()) {
            options.problem(offsetKey, "must be the seconds east of UTC, within 18 hours");
            return ZoneOffset.UTC;
        }
        return ZoneOffset.ofTotalSeconds((int) seconds);
    }

    private static List<String> indexes(Definition filter) {
        List<String> indexes = filter.texts("indexes", ALL_INDEXES);
        if (indexes.size() > Request.MAX_INDEXES) {
            filter.problem("indexes", "may name " + Request.MAX_INDEXES + " indexes at most");
            return ALL_INDEXES;
        }
        for (int i = 0; i < indexes.size(); i++) {
            if (!Request.isIndexName(indexes.get(i))) {
                filter.problem("indexes[" + i + "]", "must be * or the name of an index, in lower case");
            }
        }
        return indexes.isEmpty() ? ALL_INDEXES : indexes;
    }

    /** Null after a fault, which is recorded. */
    private static <T> @Nullable T parsed(
            Definition owner, String key, String fallback, Function<String, @Nullable T> parser) {
        try {
            return parser.apply(owner.text(key, fallback));
        } catch (IllegalArgumentException e) {
            owner.problem(key, String.valueOf(e.getMessage()));
            return null;
        }
    }
}

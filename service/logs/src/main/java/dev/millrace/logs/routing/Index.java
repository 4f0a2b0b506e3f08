package dev.millrace.logs.routing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import dev.millrace.grok.value.Path;
import dev.millrace.grok.value.Values;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.definition.FilterContext;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.event.Condition;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.processor.FilterQueries;
import dev.millrace.rules.query.Query;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One of an organization's indexes, compiled: which logs it takes, which of those it drops, and for how long. */
public final class Index {
    public static final int DEFAULT_RETENTION_DAYS = 15;

    public static final int MAX_RETENTION_DAYS = 3660;
    public static final String WARNING_THRESHOLD = "daily_limit_warning_threshold_percentage";
    private static final String FLEX_DAYS = "num_flex_logs_retention_days";
    private static final int MAX_EXCLUSION_FILTERS = 100;
    private static final long HOUR = Duration.ofHours(1).toMillis();
    private static final long DAY = Duration.ofDays(1).toMillis();

    private record ExclusionFilter(
            Condition condition,
            double droppedShare,
            @Nullable Path attribute) {}

    private final String name;
    private final Condition filter;
    private final List<ExclusionFilter> exclusions = new ArrayList<>();
    private final int standardDays;
    private final int retentionDays;
    private final @Nullable Long dailyLimit;
    private final double warningPercent;
    private final long resetAfterMidnight;
    private final ObjectNode definition;

    /** @throws InvalidDefinitionException with every fault */
    public Index(JsonNode json) {
        this(json, FilterContext.UNCHECKED);
    }

    public Index(JsonNode json, FilterContext filters) {
        Definition given = Definition.of(json, filters);
        given.ignore("is_rate_limited", "disable_daily_limit");
        name = given.text("name");
        if (!name.matches("[a-z][a-z0-9-]{0,79}")) {
            given.problem("name", "must start with a letter, and have up to 80 lower-case letters, digits and '-'");
        }
        Definition ownFilter = given.object("filter");
        Query query = query(ownFilter, "");
        if (query.usesFullText()) {
            ownFilter.problem("query", "full-text search (*:term) is not allowed in an index's filter");
        }
        filter = query.toCondition();
        List<Definition> exclusionFilters = given.objectsOrEmpty("exclusion_filters");
        if (exclusionFilters.size() > MAX_EXCLUSION_FILTERS) {
            given.problem("exclusion_filters", "can have at most " + MAX_EXCLUSION_FILTERS + " entries");
        }
        exclusionFilters.stream().limit(MAX_EXCLUSION_FILTERS).forEach(this::addExclusion);
        int flexDays = given.has(FLEX_DAYS) ? (int) within(given, FLEX_DAYS, 0, 0, MAX_RETENTION_DAYS) : 0;
        standardDays = (int)
                within(given, "num_retention_days", DEFAULT_RETENTION_DAYS, flexDays > 0 ? 0 : 1, MAX_RETENTION_DAYS);
        retentionDays = Math.max(standardDays, flexDays);
        dailyLimit = given.has("daily_limit") ? within(given, "daily_limit", 0, 0, Long.MAX_VALUE) : null;
        resetAfterMidnight = reset(given.objectOrEmpty("daily_limit_reset"));
        warningPercent = given.read(WARNING_THRESHOLD, share -> number(share, 50, 99.99), 0.0);
        given.texts("tags", List.of());
        definition = given.finish();
    }

    public String name() {
        return name;
    }

    public ObjectNode definition() {
        return definition.deepCopy();
    }

    /** In both tiers together. */
    public int retentionDays() {
        return retentionDays;
    }

    /** With 0, logs go straight to the Flex tier. */
    public int standardDays() {
        return standardDays;
    }

    public boolean hasFlexDays() {
        return retentionDays > standardDays;
    }

    public @Nullable Long dailyLimit() {
        return dailyLimit;
    }

    /** After how many logs of a day the limit warns. Null without a limit or a threshold. */
    public @Nullable Long dailyWarning() {
        if (dailyLimit == null || warningPercent == 0) {
            return null;
        }
        return BigDecimal.valueOf(dailyLimit)
                .multiply(BigDecimal.valueOf(warningPercent))
                .movePointLeft(2)
                .setScale(0, RoundingMode.CEILING)
                .longValue();
    }

    /** When the quota's day began in which a log was received. It is always a whole hour. */
    public long quotaDayStart(long receivedAt) {
        return receivedAt - Math.floorMod(receivedAt - resetAfterMidnight, DAY);
    }

    public boolean takes(Event event) {
        return filter.test(event);
    }

    /** Only the first filter that matches counts. Sampling hashes, so that a log's fate is the same on a replay. */
    public boolean excludes(Event event, String id) {
        for (ExclusionFilter exclusion : exclusions) {
            if (exclusion.condition().test(event)) {
                String sampledBy = sampledBy(exclusion.attribute(), event, id);
                return sampledBy != null && fraction(sampledBy) < exclusion.droppedShare();
            }
        }
        return false;
    }

    private static @Nullable String sampledBy(@Nullable Path attribute, Event event, String id) {
        if (attribute != null) {
            return Values.text(attribute.get(event.attributes()));
        }
        return event.traceId() == null || event.traceId().isEmpty() ? id : event.traceId();
    }

    private static double fraction(String text) {
        return Integer.toUnsignedLong(
                        Hashing.murmur3_32_fixed().hashUnencodedChars(text).asInt())
                / 0x1p32;
    }

    private void addExclusion(Definition given) {
        given.nonBlankText("name");
        boolean enabled = given.flag("is_enabled", false);
        Definition rule = given.object("filter");
        Condition condition = query(rule, "*").toCondition();
        if (!rule.has("sample_rate")) {
            rule.problem("sample_rate", "is required");
        }
        double share = rule.read("sample_rate", rate -> number(rate, 0, 1), 0.0);
        String attribute = Objects.requireNonNullElse(rule.optionalText("sample_attribute"), "")
                .replaceFirst("^@", "");
        if (enabled) {
            exclusions.add(new ExclusionFilter(condition, share, attribute.isEmpty() ? null : Path.dotted(attribute)));
        }
    }

    private static Query query(Definition filter, String fallback) {
        return FilterQueries.parse(filter.text("query", fallback), filter, "query");
    }

    private static long reset(Definition given) {
        String time = given.text("reset_time", "14:00");
        String offset = given.text("reset_utc_offset", "+00:00");
        if (!time.matches("([01]\\d|2[0-3]):00")) {
            given.problem("reset_time", "must be a whole hour, such as 14:00");
        } else if (!offset.matches("[+-](0\\d|1[0-4]):00")) {
            given.problem("reset_utc_offset", "must be whole hours, such as +02:00");
        } else {
            return (Integer.parseInt(time.substring(0, 2)) - Integer.parseInt(offset.substring(0, 3))) * HOUR;
        }
        return 0;
    }

    public static long within(Definition given, String key, long fallback, long least, long most) {
        long value = given.integer(key, fallback);
        if (value < least || value > most) {
            given.problem(
                    key,
                    most == Long.MAX_VALUE ? "must be at least " + least : "must be from " + least + " to " + most);
        }
        return value;
    }

    private static double number(JsonNode json, double least, double most) {
        if (!json.isNumber() || json.asDouble() < least || json.asDouble() > most) {
            throw new InvalidDefinitionException(
                    "", "must be a number from " + Values.text(least) + " to " + Values.text(most));
        }
        return json.asDouble();
    }
}

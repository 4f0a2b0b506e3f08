package dev.millrace.server.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.rules.pipeline.Preprocessing;
import dev.millrace.rules.pipeline.TimeZones;
import java.util.function.Function;

/**
 * A named part of the rule document, beside the pipelines. A feature that keeps its rules here gets versions, and
 * changes that reach every node, without a table of its own.
 *
 * @param read validates and compiles the JSON, which is {@code {}} if nothing was saved; Jackson writes the result back
 */
public record Setting<T>(String name, Function<JsonNode, T> read) {
    public static final Setting<Preprocessing> PREPROCESSING = new Setting<>("preprocessing", Preprocessing::read);
    public static final Setting<TimeZones> TIME_ZONES = new Setting<>("time_zones", TimeZones::read);
    public static final Setting<IntegrationSettings> INTEGRATIONS =
            new Setting<>("integrations", IntegrationSettings::read);

    /** Only what differs from the configuration's limits. */
    public static final Setting<JsonNode> LIMIT_OVERRIDES = new Setting<>("limits", overrides -> overrides);
}

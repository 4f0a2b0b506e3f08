package dev.millrace.server.rules;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.rules.definition.Definition;

/** @param autoInstall whether an integration pipeline is installed when its source first appears */
public record IntegrationSettings(
        @JsonProperty("auto_install") boolean autoInstall) {
    static IntegrationSettings read(JsonNode json) {
        Definition given = Definition.of(json).refuseUnknownKeys();
        IntegrationSettings settings = new IntegrationSettings(given.flag("auto_install", true));
        given.finish();
        return settings;
    }
}

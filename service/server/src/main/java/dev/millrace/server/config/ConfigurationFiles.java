package dev.millrace.server.config;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.text.StringSubstitutor;

/** Lays an operator's file over the defaults. {@code ${NAME}} in a value of either is an environment variable. */
public final class ConfigurationFiles {
    private static final ObjectMapper YAML = YAMLMapper.builder()
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .build();

    private ConfigurationFiles() {}

    public static ObjectNode defaults(Variables variables) throws IOException {
        return (ObjectNode) substituted(
                YAML.readTree(ConfigurationFiles.class.getResourceAsStream("/defaults.yml")), variables.resolved());
    }

    public static ObjectNode overlaid(ObjectNode defaults, Path file, Variables variables) throws IOException {
        JsonNode own;
        try (InputStream in = Files.newInputStream(file)) {
            own = YAML.readTree(in);
        } catch (JsonProcessingException e) {
            throw new ConfigurationFault(
                    file + ", line " + e.getLocation().getLineNr() + ": " + e.getOriginalMessage());
        }
        if (!own.isObject() && !own.isMissingNode() && !own.isNull()) {
            throw new ConfigurationFault(file + " must hold settings, such as 'shards: 1'");
        }
        overlay(defaults, substituted(own, variables.values()));
        return defaults;
    }

    private static void overlay(ObjectNode base, JsonNode own) {
        own.forEachEntry((key, value) -> {
            if (value.isObject() && base.get(key) instanceof ObjectNode section) {
                overlay(section, value);
            } else if (!value.isNull()) {
                base.set(key, value);
            }
        });
    }

    /** Substitutes after parsing, so that no character of a password can change the file's structure. */
    private static JsonNode substituted(JsonNode node, Map<String, String> variables) {
        if (node instanceof ObjectNode object) {
            object.properties().forEach(member -> member.setValue(substituted(member.getValue(), variables)));
        } else if (node instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, substituted(array.get(i), variables));
            }
        } else if (node.isTextual()) {
            try {
                return TextNode.valueOf(new StringSubstitutor(variables)
                        .setDisableSubstitutionInValues(true)
                        .setEnableUndefinedVariableException(true)
                        .replace(node.asText()));
            } catch (IllegalArgumentException e) {
                throw new ConfigurationFault("The configuration needs an environment variable: " + e.getMessage());
            }
        }
        return node;
    }
}

package dev.millrace.rules.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Rewrites a pipeline from the spelling of Datadog's open-source integration files to that of its API. */
final class IntegrationFormat {
    private static final Map<String, String> RENAMED =
            Map.of("enabled", "is_enabled", "replaceMissing", "is_replace_missing", "encoded", "is_encoded");
    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");

    private IntegrationFormat() {}

    static JsonNode toApi(JsonNode node) {
        if (node.isArray()) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            node.forEach(element -> array.add(toApi(element)));
            return array;
        }
        if (!node.isObject()) {
            return node;
        }
        ObjectNode object = JsonNodeFactory.instance.objectNode();
        node.forEachEntry((key, value) -> {
            // Datadog does not know the API's spelling in these files, and passes over it.
            if (key.contains("_")) {
                return;
            }
            if (key.equals("lookupTable") && value.isTextual()) {
                value.asText().lines().filter(row -> !row.isBlank()).forEach(object.putArray(apiName(key))::add);
            } else {
                // The keys inside a fallback are the user's attribute paths.
                object.set(apiName(key), key.equals("fallback") ? value : toApi(value));
            }
        });
        return object;
    }

    private static String apiName(String key) {
        return RENAMED.getOrDefault(key, CAPITAL.matcher(key).replaceAll("_$0").toLowerCase(Locale.ROOT));
    }
}

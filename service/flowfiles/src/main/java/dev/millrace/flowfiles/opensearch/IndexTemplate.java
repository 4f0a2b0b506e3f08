package dev.millrace.flowfiles.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.connectors.opensearch.OpenSearch;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;

/** A template of either kind: for {@code _template}, or composable, for {@code _index_template}. */
final class IndexTemplate {
    private static final int BUILT_IN_VERSION = 1;
    private static final List<String> PLAIN_ATTRIBUTES =
            List.of("attributes.*", "resource.attributes.*", "instrumentationScope.attributes.*");
    private static final int LONGEST_PLAIN_KEYWORD = 256;

    /** Lucene takes terms of 32,766 bytes, and a character may need four. */
    private static final int LONGEST_KEYWORD = 8191;

    private final ObjectNode definition;
    private final boolean composable;

    IndexTemplate(ObjectNode definition, boolean composable) {
        this.definition = definition.deepCopy();
        this.composable = composable;
    }

    static IndexTemplate builtIn(IndexType type, boolean composable) throws IOException {
        IndexTemplate template =
                new IndexTemplate(SetUpOptions.JSON.createObjectNode().put("version", BUILT_IN_VERSION), composable);
        template.index().set("mappings", mappings(type));
        return template;
    }

    /** Replaces a setting, in whichever of its spellings the template has it. */
    void set(String name, JsonNode value) {
        ObjectNode settings = index().withObjectProperty("settings");
        settings.remove(List.of(name, "index." + name));
        if (settings.get("index") instanceof ObjectNode nested) {
            nested.remove(name);
        }
        settings.set("index." + name, value);
    }

    /** A template of this name that has a version is replaced only by a higher one. */
    void install(OpenSearch cluster, String name, String indexPattern) throws IOException {
        String path = (composable ? "/_index_template/" : "/_template/") + IndexName.encoded(name);
        JsonNode reply = IndexSetUp.find(cluster, path).orElse(MissingNode.getInstance());
        JsonNode installed =
                (composable ? reply.at("/index_templates/0/index_template") : reply.path(name)).path("version");
        if (!installed.isNumber()
                || installed.asLong() < definition.path("version").asLong()) {
            definition.putArray("index_patterns").add(indexPattern);
            cluster.request("PUT", path, definition);
        }
    }

    private ObjectNode index() {
        return composable ? definition.withObjectProperty("template") : definition;
    }

    /** A type's file has the fields of both output formats, and under each format's name those of that one alone. */
    private static ObjectNode mappings(IndexType type) throws IOException {
        JsonNode file;
        try (InputStream json = IndexTemplate.class.getResourceAsStream(type.mapping + ".json")) {
            file = SetUpOptions.JSON.readTree(Objects.requireNonNull(json));
        }
        ObjectNode mappings = SetUpOptions.JSON.createObjectNode().put("date_detection", false);
        ObjectNode properties = mappings.putObject("properties").setAll((ObjectNode) file.get("fields"));
        if (file.get(type.isPlain() ? "otel" : "opensearch") instanceof ObjectNode ofFormat) {
            properties.setAll(ofFormat);
        }
        properties.putObject(MappingConflicts.FIELD).put("type", "text");
        ArrayNode rules = mappings.putArray("dynamic_templates");
        if (type.isPlain()) {
            PLAIN_ATTRIBUTES.forEach(path -> keepTypes(rules, path));
        } else {
            file.path("keywords").forEach(path -> makeKeywords(rules, path.asText()));
        }
        return mappings;
    }

    private static void keepTypes(ArrayNode rules, String path) {
        rule(rules, path, "long").put("type", "long");
        rule(rules, path, "double").put("type", "double");
        rule(rules, path, "string").put("type", "keyword").put("ignore_above", LONGEST_PLAIN_KEYWORD);
    }

    /** An attribute may be a number in one service and text in the next. */
    private static void makeKeywords(ArrayNode rules, String path) {
        for (String kind : List.of("string", "long", "double", "boolean")) {
            rule(rules, path, kind).put("type", "keyword").put("ignore_above", LONGEST_KEYWORD);
        }
    }

    private static ObjectNode rule(ArrayNode rules, String path, String kind) {
        return rules.addObject()
                .putObject(kind + " in " + path)
                .put("path_match", path)
                .put("match_mapping_type", kind)
                .putObject("mapping");
    }
}

package dev.millrace.rules.flow.logstash;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;

/** The options that all filters share, which apply when the filter has succeeded. Tags are the list under "tags". */
final class Decorations {
    static final List<String> OPTIONS = List.of("add_field", "remove_field", "add_tag");

    private Decorations() {}

    static boolean isUsed(Plugin plugin) {
        return OPTIONS.stream().anyMatch(plugin::has);
    }

    /** For a filter that succeeds whenever its source is there. */
    static void apply(Plugin plugin, String source) {
        applyWhen(plugin, Fields.operand(source) + " != null");
    }

    /**
     * For a filter that can fail, which its processor shows with a mark among the metadata's tags.
     *
     * @param present holds when there was something to work on, or is empty
     * @param markOptions the processor's options that take the mark
     */
    static void apply(Plugin plugin, ObjectNode processor, String present, String usualTag, String... markOptions) {
        boolean tagsUsually = plugin.draft.readsTags && !usualTag.isEmpty();
        List<String> tags =
                plugin.has("tag_on_failure") || !tagsUsually ? plugin.texts("tag_on_failure") : List.of(usualTag);
        if (tags.isEmpty() && !isUsed(plugin)) {
            return;
        }
        String mark = plugin.draft.newName("failed");
        for (String option : markOptions) {
            processor.putArray(option).add(mark);
        }
        String failed = "hasTags(\"" + mark + "\")";
        addTags(plugin, "tag_on_failure", tags, failed);
        applyWhen(plugin, Conditions.both(present, "not " + failed));
    }

    private static void applyWhen(Plugin plugin, String succeeded) {
        if (!isUsed(plugin)) {
            return;
        }
        Draft.Choice choice = plugin.draft.choose(plugin.line(""), List.of(Conditions.both(plugin.guard, succeeded)));
        addFields(plugin, choice.guard(0));
        removeFields(plugin, choice.guard(0));
        addTags(plugin, "add_tag", plugin.texts("add_tag"), choice.guard(0));
        plugin.draft.simplify(choice);
    }

    static void addFields(Plugin plugin, String when) {
        if (!plugin.has("add_field")) {
            return;
        }
        ArrayNode entries = entries(plugin, "add_field");
        for (Map.Entry<String, JsonNode> pair : plugin.pairs("add_field")) {
            for (JsonNode value : Literals.elements(pair.getValue())) {
                boolean appends = pair.getValue().size() > 1
                        || plugin.draft.meetsExisting(pair.getKey(), plugin.line("add_field"));
                ObjectNode entry = entry(plugin, "add_field", entries, pair.getKey(), value);
                plugin.draft.when(appends ? entry.put("append_if_key_exists", true) : entry, "add_when", when);
            }
        }
    }

    static void removeFields(Plugin plugin, String when) {
        if (!plugin.texts("remove_field").isEmpty()) {
            ObjectNode delete = plugin.draft.processor("delete_entries", plugin.line("remove_field"));
            plugin.copyList("remove_field", delete, "with_keys", plugin.draft.fields::key);
            plugin.draft.when(delete, "delete_when", when);
        }
    }

    static void addTags(Plugin plugin, String key, List<String> tags, String when) {
        if (tags.isEmpty()) {
            return;
        }
        ArrayNode entries = entries(plugin, key);
        ObjectNode empty = entries.addObject().put("key", "tags");
        empty.putArray("value");
        plugin.draft.when(empty, "add_when", when);
        for (String tag : tags) {
            ObjectNode entry = entry(plugin, key, entries, "tags", entries.textNode(tag));
            String isNew = entry.has("format")
                    ? ""
                    : "not contains(/tags, " + plugin.changed(key, tag, Conditions::quoted) + ")";
            plugin.draft.when(entry.put("append_if_key_exists", true), "add_when", Conditions.both(when, isNew));
        }
    }

    static ArrayNode entries(Plugin plugin, String key) {
        return plugin.draft.processor("add_entries", plugin.line(key)).putArray("entries");
    }

    /** An entry of {@code add_entries}, where the field and the value may both refer to other fields. */
    static ObjectNode entry(Plugin plugin, String key, ArrayNode entries, String field, JsonNode value) {
        Fields fields = plugin.draft.fields;
        boolean computed = field.contains("%{") && !field.startsWith("[");
        ObjectNode entry =
                entries.addObject().put("key", plugin.changed(key, field, computed ? fields::format : fields::key));
        String text = plugin.scalar(key, value);
        return text.contains("%{")
                ? entry.put("format", plugin.changed(key, text, fields::format))
                : entry.set("value", value);
    }
}

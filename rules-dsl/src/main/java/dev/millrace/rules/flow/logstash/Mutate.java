package dev.millrace.rules.flow.logstash;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The {@code mutate} filter: a processor for each action. */
final class Mutate {
    /** In the order in which Logstash applies them, however they are written. */
    private static final List<String> ACTIONS = List.of(
            "rename update replace convert gsub uppercase lowercase strip trim split join copy add_field remove_field add_tag"
                    .split(" "));

    private static final List<String> LISTS =
            List.of("gsub", "uppercase", "lowercase", "strip", "trim", "remove_field", "add_tag");
    private static final Map<String, String> TYPES =
            Map.of("integer", "long", "int", "long", "float", "double", "string", "string", "boolean", "boolean");

    private final Plugin plugin;
    private final Draft draft;

    private Mutate(Plugin plugin) {
        this.plugin = plugin;
        this.draft = plugin.draft;
    }

    static void convert(Plugin plugin) {
        Mutate mutate = new Mutate(plugin);
        List<String> applied = ACTIONS.stream().filter(plugin::has).toList();
        List<String> written = plugin.keys().stream().filter(ACTIONS::contains).toList();
        (mutate.orderMatters(applied) ? applied : written).forEach(mutate::convert);
    }

    /** Converts the fields of a hash from field to type, as several filters have one. */
    static void convertTypes(Plugin plugin, String key) {
        for (Map.Entry<String, JsonNode> pair : plugin.pairs(key)) {
            String type = plugin.scalar(key, pair.getValue());
            if (!TYPES.containsKey(type)) {
                plugin.fault(key, "the type '" + type + "' is not supported");
            }
            plugin.processor("convert_type", "convert_when")
                    .put("key", plugin.field(key, pair.getKey()))
                    .put("type", TYPES.get(type));
        }
    }

    /** Whether two actions may touch one field, or one inside the other. */
    private boolean orderMatters(List<String> actions) {
        Map<String, String> owners = new HashMap<>();
        Map<String, String> parents = new HashMap<>();
        for (String action : actions) {
            for (String field : mentioned(action)) {
                String pointer = Fields.pointer(Fields.translated(field));
                boolean clash = field.contains("%{")
                        || !parents.getOrDefault(pointer, action).equals(action);
                for (int end = pointer.length(); end > 0 && !clash; end = pointer.lastIndexOf('/', end - 1)) {
                    String outer = pointer.substring(0, end);
                    clash = !owners.getOrDefault(outer, action).equals(action);
                    parents.merge(outer, action, (one, other) -> one.equals(other) ? one : "several");
                }
                if (clash) {
                    return true;
                }
                owners.put(pointer, action);
            }
        }
        return false;
    }

    /** The fields of an action, and its texts that refer to fields. Too many only make the order stricter. */
    private List<String> mentioned(String action) {
        List<String> texts = new ArrayList<>(action.equals("add_tag") ? List.of("tags") : List.of());
        if (LISTS.contains(action)) {
            texts.addAll(plugin.texts(action));
            return texts;
        }
        for (Map.Entry<String, JsonNode> pair : plugin.pairs(action)) {
            texts.add(pair.getKey());
            boolean namesField = action.equals("rename") || action.equals("copy");
            if (namesField || pair.getValue().toString().contains("%{")) {
                texts.add(
                        namesField ? pair.getValue().asText() : pair.getValue().toString());
            }
        }
        return texts;
    }

    private void convert(String action) {
        switch (action) {
            case "rename" -> move(action, "rename_keys");
            case "copy" -> move(action, "copy_values");
            case "update", "replace" -> replace(action);
            case "convert" -> convertTypes(plugin, action);
            case "gsub" -> substitute();
            case "uppercase", "lowercase", "trim" -> changeTexts(action, action + "_string");
            case "strip" -> changeTexts(action, "trim_string");
            case "split" -> split();
            case "join" -> join();
            case "add_field" -> Decorations.addFields(plugin, plugin.guard);
            case "remove_field" -> Decorations.removeFields(plugin, plugin.guard);
            default -> Decorations.addTags(plugin, action, plugin.texts(action), plugin.guard);
        }
    }

    private void move(String action, String processor) {
        ArrayNode entries = entries(action, processor);
        for (Map.Entry<String, JsonNode> pair : plugin.pairs(action)) {
            String target = plugin.scalar(action, pair.getValue());
            boolean overwrites = draft.meetsExisting(target, plugin.line(action));
            ObjectNode entry = entries.addObject()
                    .put("from_key", plugin.changed(action, pair.getKey(), draft.fields::source))
                    .put("to_key", plugin.field(action, target));
            draft.when(
                    overwrites ? entry.put("overwrite_if_to_key_exists", true) : entry, action + "_when", plugin.guard);
        }
    }

    private void replace(String action) {
        ArrayNode entries = Decorations.entries(plugin, action);
        for (Map.Entry<String, JsonNode> pair : plugin.pairs(action)) {
            ObjectNode entry = Decorations.entry(plugin, action, entries, pair.getKey(), pair.getValue());
            String exists =
                    action.equals("update") ? Fields.operand(plugin.field(action, pair.getKey())) + " != null" : "";
            draft.when(entry.put("overwrite_if_key_exists", true), "add_when", Conditions.both(plugin.guard, exists));
        }
    }

    private void substitute() {
        List<String> texts = plugin.texts("gsub");
        if (texts.size() % 3 != 0) {
            plugin.fault("gsub", "needs a field, a regex and a replacement for each change");
        }
        ArrayNode entries = entries("gsub", "substitute_string");
        for (int i = 0; i + 2 < texts.size(); i += 3) {
            if (texts.get(i + 1).contains("%{")) {
                plugin.fault("gsub", "%{field} is not supported in a regex");
            }
            ObjectNode entry = entries.addObject()
                    .put("source", plugin.field("gsub", texts.get(i)))
                    .put("from", Dialects.lineRegex(texts.get(i + 1)))
                    .put("to", plugin.changed("gsub", texts.get(i + 2), Dialects::replacement));
            draft.when(entry, "substitute_when", plugin.guard);
        }
    }

    /** These processors take no condition, so under one the value is moved to a spare key, and back when changed. */
    private void changeTexts(String action, String processor) {
        int line = plugin.line(action);
        if (plugin.guard.isEmpty()) {
            plugin.copyList(action, draft.processor(processor, line), "with_keys", draft.fields::key);
            return;
        }
        for (String field : plugin.texts(action)) {
            String key = plugin.field(action, field);
            String spare = draft.newName("_spare");
            ObjectNode away = entries(action, "rename_keys")
                    .addObject()
                    .put("from_key", key)
                    .put("to_key", spare);
            draft.when(away, "rename_when", plugin.guard);
            draft.processor(processor, line).putArray("with_keys").add(spare);
            entries(action, "rename_keys").addObject().put("from_key", spare).put("to_key", key);
        }
    }

    private void split() {
        ArrayNode entries = entries("split", "split_string");
        for (Map.Entry<String, JsonNode> pair : plugin.pairs("split")) {
            ObjectNode entry = entries.addObject().put("source", plugin.field("split", pair.getKey()));
            String delimiter = plugin.scalar("split", pair.getValue());
            // Ruby takes a lone space to mean any run of white space.
            entry.put(
                    delimiter.equals(" ") ? "delimiter_regex" : "delimiter",
                    delimiter.equals(" ") ? "\\s+" : delimiter);
            draft.when(entry, "split_when", plugin.guard);
        }
    }

    private void join() {
        ArrayNode entries = Decorations.entries(plugin, "join");
        for (Map.Entry<String, JsonNode> pair : plugin.pairs("join")) {
            String key = plugin.field("join", pair.getKey());
            String separator = plugin.changed("join", plugin.scalar("join", pair.getValue()), Conditions::quoted);
            ObjectNode entry = entries.addObject()
                    .put("key", key)
                    .put("value_expression", "join(" + separator + ", " + Fields.operand(key) + ")")
                    .put("overwrite_if_key_exists", true);
            draft.when(entry, "add_when", Conditions.both(plugin.guard, Fields.operand(key) + " typeof array"));
        }
    }

    private ArrayNode entries(String action, String processor) {
        return draft.processor(processor, plugin.line(action)).putArray("entries");
    }
}

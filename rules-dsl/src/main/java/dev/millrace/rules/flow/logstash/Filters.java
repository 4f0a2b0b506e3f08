package dev.millrace.rules.flow.logstash;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Logstash's filters, as processors. */
final class Filters {
    static final Map<String, Consumer<Plugin>> ALL = Map.of(
            "grok", Filters::grok,
            "date", Filters::date,
            "kv", Filters::keyValue,
            "csv", Filters::csv,
            "json", Filters::json,
            "useragent", Filters::userAgent,
            "geoip", Filters::geoIp,
            "dissect", Filters::dissect,
            "drop", Filters::drop,
            "mutate", Mutate::convert);

    private static final Pattern CAPTURE = Pattern.compile("(%\\{\\w++:|\\(\\?<(?![=!]))([^:{}<>]++)");
    private static final Pattern NESTED_DISSECT_KEY = Pattern.compile("(?<=%\\{)\\[[^{}]*]");

    private Filters() {}

    private static void grok(Plugin plugin) {
        ObjectNode grok = plugin.processor("grok", "grok_when");
        ObjectNode match = grok.putObject("match");
        plugin.draft.locate(grok, "match", plugin.line("match"));
        for (Map.Entry<String, JsonNode> pair : plugin.pairs(plugin.required("match"))) {
            ArrayNode patterns = match.withArrayProperty(plugin.field("match", pair.getKey()));
            Literals.elements(pair.getValue()).forEach(pattern -> patterns.add(grokPattern(plugin, "match", pattern)));
        }
        for (Map.Entry<String, JsonNode> pair : plugin.pairs("pattern_definitions")) {
            grok.withObjectProperty("pattern_definitions")
                    .put(pair.getKey(), grokPattern(plugin, "pattern_definitions", pair.getValue()));
        }
        List.of("break_on_match", "keep_empty_captures", "named_captures_only", "patterns_files_glob", "timeout_millis")
                .forEach(key -> plugin.copy(key, grok, key));
        plugin.copyList("patterns_dir", grok, "patterns_directories", path -> path);
        plugin.copyList("overwrite", grok, "keys_to_overwrite", plugin.draft.fields::key);
        plugin.copy("target", grok, "target_key", plugin.draft.fields::key);
        plugin.needless("timeout_scope");
        plugin.choice("ecs_compatibility", "disabled");
        Decorations.apply(plugin, grok, "", "_grokparsefailure", "tags_on_match_failure");
    }

    private static String grokPattern(Plugin plugin, String key, JsonNode pattern) {
        String regex = Dialects.regex(plugin.scalar(key, pattern));
        return Dialects.replace(CAPTURE, regex, found -> found.group(1) + plugin.field(key, found.group(2)));
    }

    private static void date(Plugin plugin) {
        ObjectNode date = plugin.processor("date", "date_when");
        date.put("from_time_received", false).put("destination_timezone", "UTC");
        List<String> match = plugin.texts("match");
        if (match.size() < 2 || match.contains("TAI64N")) {
            plugin.fault("match", "needs a field and at least one format, other than TAI64N");
        }
        String source = match.isEmpty() ? "" : plugin.field("match", match.get(0));
        ArrayNode patterns =
                date.putArray("match").addObject().put("key", source).putArray("patterns");
        match.stream().skip(1).forEach(format -> Dialects.readDates(format).forEach(patterns::add));
        plugin.draft.locate(date, "match", plugin.line("match"));
        plugin.copy("target", date, "destination", plugin.draft.fields::key);
        plugin.copy("timezone", date, "source_timezone");
        plugin.copy("locale", date, "locale");
        Decorations.apply(plugin, date, Fields.operand(source) + " != null", "_dateparsefailure", "tags_on_failure");
    }

    private static void keyValue(Plugin plugin) {
        ObjectNode pairs = plugin.processor("key_value", "key_value_when");
        String source = source(plugin, pairs);
        pairs.putNull("destination");
        plugin.copy("target", pairs, "destination", plugin.draft.fields::key);
        if (plugin.has("field_split_pattern")) {
            plugin.copy("field_split_pattern", pairs, "field_delimiter_regex", Dialects::regex);
            plugin.needless("field_split");
        } else if (plugin.has("field_split") || !plugin.draft.asInDataPrepper) {
            pairs.put("field_split_characters", " ");
            plugin.copy("field_split", pairs, "field_split_characters");
            pairs.put("value_grouping", true).put("drop_keys_with_no_value", true);
        } else {
            plugin.note(
                    "", "pairs are split at '&', as in Data Prepper; for Logstash's default add field_split => \" \"");
        }
        plugin.copy("value_split", pairs, "value_split_characters");
        plugin.copy("value_split_pattern", pairs, "key_value_delimiter_regex", Dialects::regex);
        removal(plugin, pairs, "key", "");
        removal(plugin, pairs, "value", pairs.has("value_grouping") ? "^[\"']|[\"']$" : "");
        List.of("prefix", "transform_key").forEach(key -> plugin.copy(key, pairs, key));
        List.of("include_keys", "exclude_keys").forEach(key -> plugin.copyList(key, pairs, key, name -> name));
        plugin.pairs("default_keys")
                .forEach(pair -> pairs.withObjectProperty("default_values").set(pair.getKey(), pair.getValue()));
        if (!plugin.flag("allow_duplicate_values", true)) {
            pairs.put("skip_duplicate_values", true);
        }
        Decorations.apply(plugin, source);
    }

    /** One regex for the characters that are removed from a key or a value, anywhere or at its ends. */
    private static void removal(Plugin plugin, ObjectNode pairs, String part, String quotes) {
        String regex = quotes;
        if (plugin.has("remove_char_" + part)) {
            regex += "|[" + plugin.text("remove_char_" + part, "") + "]";
        }
        if (plugin.has("trim_" + part)) {
            String characters = plugin.text("trim_" + part, "");
            regex += "|^[" + characters + "]+|[" + characters + "]+$";
        }
        if (!regex.isEmpty()) {
            pairs.put("delete_" + part + "_regex", regex.substring(regex.startsWith("|") ? 1 : 0));
        }
    }

    private static void csv(Plugin plugin) {
        ObjectNode csv = plugin.processor("csv", "csv_when").put("delete_header", true);
        String source = source(plugin, csv);
        plugin.copyList("columns", csv, "column_names", plugin.draft.fields::key);
        plugin.copy("separator", csv, "delimiter");
        plugin.copy("quote_char", csv, "quote_character");
        plugin.choice("autogenerate_column_names", "true");
        List.of("skip_header", "skip_empty_columns", "skip_empty_rows", "autodetect_column_names")
                .forEach(key -> plugin.choice(key, "false"));
        Mutate.convertTypes(plugin, "convert");
        Decorations.apply(plugin, source);
    }

    private static void json(Plugin plugin) {
        ObjectNode json = plugin.processor("parse_json", "parse_when");
        plugin.required("source");
        String present = Fields.operand(source(plugin, json)) + " != null";
        plugin.copy("target", json, "destination", plugin.draft.fields::key);
        String tag = plugin.flag("skip_on_invalid_json", false) ? "" : "_jsonparsefailure";
        Decorations.apply(plugin, json, present, tag, "tags_on_failure");
    }

    /** The processor takes no condition, so under one it reads a copy that is only then made. */
    private static void userAgent(Plugin plugin) {
        Draft draft = plugin.draft;
        int line = plugin.line("");
        String source = plugin.field("source", plugin.text(plugin.required("source"), ""));
        String read = plugin.guard.isEmpty() ? source : draft.newName("_spare");
        if (!plugin.guard.isEmpty()) {
            ObjectNode copy =
                    draft.processor("copy_values", line).putArray("entries").addObject();
            draft.when(copy.put("from_key", source).put("to_key", read), "copy_when", plugin.guard);
        }
        plugin.copy("target", draft.processor("user_agent", line).put("source", read), "target", draft.fields::key);
        if (!plugin.guard.isEmpty()) {
            draft.processor("delete_entries", line).putArray("with_keys").add(read);
        }
        plugin.needless("lru_cache_size");
        plugin.choice("ecs_compatibility", "v8", "v1");
        Decorations.apply(plugin, source);
    }

    private static void geoIp(Plugin plugin) {
        ObjectNode geoIp = plugin.processor("geoip", "geoip_when");
        ObjectNode entry = geoIp.putArray("entries").addObject().put("target", "geoip");
        plugin.required("source");
        String present = Fields.operand(source(plugin, entry)) + " != null";
        plugin.copy("target", entry, "target", plugin.draft.fields::key);
        plugin.copyList("fields", entry, "include_fields", field -> field);
        plugin.needless("cache_size");
        plugin.note("", "the result has Data Prepper's names, such as country_iso_code for country_code2");
        Decorations.apply(
                plugin,
                geoIp,
                present,
                "_geoip_lookup_failure",
                "tags_on_ip_not_found",
                "tags_on_no_valid_ip",
                "tags_on_engine_failure");
    }

    private static void dissect(Plugin plugin) {
        ObjectNode dissect = plugin.processor("dissect", "dissect_when");
        ObjectNode map = dissect.putObject("map");
        plugin.draft.locate(dissect, "map", plugin.line("mapping"));
        for (Map.Entry<String, JsonNode> pair : plugin.pairs(plugin.required("mapping"))) {
            String pattern = plugin.scalar("mapping", pair.getValue());
            if (pattern.contains("%{+")) {
                plugin.fault("mapping", "%{+field} is not supported, since a flow appends without the delimiter");
            }
            map.put(
                    plugin.field("mapping", pair.getKey()),
                    Dialects.replace(NESTED_DISSECT_KEY, pattern, found -> plugin.field("mapping", found.group())));
        }
        // The processor does not tell whether it matched, so of the shared options it can do only this.
        List<String> removed = plugin.texts("remove_field").stream()
                .map(field -> plugin.field("remove_field", field))
                .toList();
        if (removed.size() == map.size() && removed.stream().allMatch(map::has)) {
            dissect.put("delete_source", true);
        } else if (!removed.isEmpty()) {
            plugin.fault("remove_field", "can only name the fields that are dissected");
        }
        if (plugin.draft.readsTags) {
            plugin.note("", "a failure adds no _dissectfailure tag");
        }
        Mutate.convertTypes(plugin, "convert_datatype");
    }

    private static void drop(Plugin plugin) {
        plugin.choice("percentage", "100");
        plugin.processor("drop_events", "drop_when").putIfAbsent("drop_when", TextNode.valueOf("true"));
    }

    private static String source(Plugin plugin, ObjectNode processor) {
        plugin.copy("source", processor, "source", plugin.draft.fields::key);
        return processor.path("source").asText("message");
    }
}

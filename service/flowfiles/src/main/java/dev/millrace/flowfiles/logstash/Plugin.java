package dev.millrace.flowfiles.logstash;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.flowfiles.logstash.LogstashConfigParser.PluginContext;
import dev.millrace.flowfiles.logstash.LogstashConfigParser.SettingContext;
import dev.millrace.spelling.Spelling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** One plugin of a Logstash file. A setting that nobody asks for is a fault, and one given twice adds up. */
final class Plugin {
    final ConvertedFlow draft;

    /** The expression under which the plugin applies, or empty. */
    final String guard;

    private final String name;
    private final int line;
    private final Map<String, List<SettingContext>> settings = new LinkedHashMap<>();
    private final Set<String> asked = new HashSet<>(Set.of("id", "enable_metric"));

    Plugin(PluginContext plugin, ConvertedFlow draft, String guard) {
        this.draft = draft;
        this.guard = guard;
        this.name = Literals.text(plugin.start);
        this.line = plugin.start.getLine();
        for (SettingContext setting : plugin.setting()) {
            settings.computeIfAbsent(Literals.text(setting.start), first -> new ArrayList<>())
                    .add(setting);
        }
    }

    String name() {
        return name;
    }

    /** The line of a setting, or of the plugin if it has none such. */
    int line(String key) {
        return has(key) ? all(key).get(0).start.getLine() : line;
    }

    void fault(String key, String message) {
        draft.fault(line(key), name + (key.isEmpty() ? "" : "." + key) + ": " + message);
    }

    void note(String key, String message) {
        draft.note(line(key), name + ": " + message);
    }

    void finish() {
        for (String key : settings.keySet()) {
            if (!asked.contains(key)) {
                fault(key, "this option is not supported." + Spelling.hint(key, asked));
            }
        }
    }

    boolean has(String key) {
        return !all(key).isEmpty();
    }

    /** Accepts settings that cannot change a result here. */
    void needless(String... keys) {
        asked.addAll(List.of(keys));
    }

    String required(String key) {
        if (!has(key)) {
            fault(key, "is required");
        }
        return key;
    }

    String text(String key, String fallback) {
        List<JsonNode> values = values(key);
        if (values.size() > 1 || (has(key) && values.isEmpty())) {
            fault(key, "must be a single value");
        }
        return values.isEmpty() ? fallback : scalar(key, values.get(0));
    }

    /** One of the values that we can honour, of which the first is the default. */
    String choice(String key, String... choices) {
        String value = text(key, choices[0]);
        if (!List.of(choices).contains(value)) {
            fault(key, "'" + value + "' is not supported; expected " + String.join(" or ", choices));
        }
        return value;
    }

    boolean flag(String key, boolean fallback) {
        return Boolean.parseBoolean(choice(key, String.valueOf(fallback), String.valueOf(!fallback)));
    }

    List<String> texts(String key) {
        return values(key).stream().map(value -> scalar(key, value)).toList();
    }

    /** A hash, which may also be written as a list of keys and values in turn. */
    private List<Map.Entry<String, JsonNode>> pairs(String key) {
        List<Map.Entry<String, JsonNode>> pairs = new ArrayList<>();
        for (SettingContext setting : all(key)) {
            if (setting.value().hash() != null) {
                for (SettingContext pair : setting.value().hash().setting()) {
                    pairs.add(Map.entry(Literals.text(pair.start), Literals.value(pair.value())));
                }
                continue;
            }
            JsonNode list = Literals.value(setting.value());
            if (!list.isArray() || list.size() % 2 != 0) {
                fault(key, "must be a hash, or a list of pairs");
            }
            for (int i = 0; list.isArray() && i + 1 < list.size(); i += 2) {
                pairs.add(Map.entry(scalar(key, list.get(i)), list.get(i + 1)));
            }
        }
        return pairs;
    }

    String scalar(String key, JsonNode value) {
        if (value.isContainerNode()) {
            fault(key, "expected text, a number, true or false");
        }
        return value.asText();
    }

    /** The codec, if it is written with braces. The caller {@linkplain #finish finishes} it. */
    List<Plugin> codecWithSettings() {
        return all("codec").stream()
                .filter(setting -> setting.value().plugin() != null)
                .map(setting -> new Plugin(setting.value().plugin(), draft, guard))
                .toList();
    }

    /** The name of a codec that needs no settings; the first choice is the default. */
    String codec(String... choices) {
        for (Plugin codec : codecWithSettings()) {
            codec.choice("charset", "UTF-8");
            codec.finish();
        }
        return choice("codec", choices);
    }

    /** Carries a setting over as it is, if it is there. */
    void copy(String key, ObjectNode to, String option) {
        if (has(key)) {
            text(key, "");
            values(key).forEach(value -> to.set(option, value));
            draft.locate(to, option, line(key));
        }
    }

    void copy(String key, ObjectNode to, String option, UnaryOperator<String> change) {
        if (has(key)) {
            to.put(option, changed(key, text(key, ""), change));
            draft.locate(to, option, line(key));
        }
    }

    void copyList(String key, ObjectNode to, String option, UnaryOperator<String> change) {
        if (has(key)) {
            ArrayNode list = to.putArray(option);
            texts(key).forEach(text -> list.add(changed(key, text, change)));
            draft.locate(to, option, line(key));
        }
    }

    /** Carries a hash over under its own name. The values of a repeated key make a list. */
    void copyHash(String key, ObjectNode to) {
        if (!has(key)) {
            return;
        }
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> pair : pairs(key)) {
            List<String> texts = values.computeIfAbsent(pair.getKey(), first -> new ArrayList<>());
            Literals.elements(pair.getValue()).forEach(value -> texts.add(scalar(key, value)));
        }
        ObjectNode hash = to.putObject(key);
        values.forEach((name, texts) -> {
            if (texts.size() == 1) {
                hash.put(name, texts.get(0));
            } else {
                texts.forEach(hash.putArray(name)::add);
            }
        });
        draft.locate(to, key, line(key));
    }

    /** Translates a text, whose IllegalArgumentException becomes the setting's fault. */
    String changed(String key, String text, UnaryOperator<String> change) {
        try {
            return change.apply(text);
        } catch (IllegalArgumentException e) {
            fault(key, String.valueOf(e.getMessage()));
            return "";
        }
    }

    private List<JsonNode> values(String key) {
        List<JsonNode> values = new ArrayList<>();
        all(key).forEach(setting ->
                Literals.elements(Literals.value(setting.value())).forEach(values::add));
        return values;
    }

    private List<SettingContext> all(String key) {
        asked.add(key);
        return settings.getOrDefault(key, List.of());
    }
}

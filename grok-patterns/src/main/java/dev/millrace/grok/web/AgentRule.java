package dev.millrace.grok.web;

import dev.millrace.grok.regex.Regex;
import dev.millrace.grok.regex.RegexInput;
import dev.millrace.grok.value.Tree;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One entry of uap-core's data: a regex, and how its groups describe a browser, an operating system or a device. */
final class AgentRule {
    private static final int NO_GROUP = 0;

    enum Subject {
        BROWSER(
                new Output("family", "family_replacement", 1),
                new Output("major", "v1_replacement", 2),
                new Output("minor", "v2_replacement", 3),
                new Output("patch", "v3_replacement", 4),
                new Output("patch_minor", "v4_replacement", 5)),
        OS(
                new Output("family", "os_replacement", 1),
                new Output("major", "os_v1_replacement", 2),
                new Output("minor", "os_v2_replacement", 3),
                new Output("patch", "os_v3_replacement", 4)),
        DEVICE(
                new Output("family", "device_replacement", 1),
                new Output("brand", "brand_replacement", NO_GROUP),
                new Output("model", "model_replacement", 1));

        private final List<Output> outputs;

        Subject(Output... outputs) {
            this.outputs = List.of(outputs);
        }
    }

    /** A member of the result: it comes from the entry's template if there is one, and otherwise from a group. */
    private record Output(String name, String template, int group) {}

    private final Subject subject;
    private final Map<String, String> entry;
    private volatile @Nullable Regex compiled;

    AgentRule(Subject subject, Map<String, String> entry) {
        this.subject = subject;
        this.entry = entry;
    }

    Subject subject() {
        return subject;
    }

    String regex() {
        return entry.getOrDefault("regex", "");
    }

    /** What the rule says about an agent, or null if it does not apply. */
    @Nullable
    Tree describe(RegexInput agent) {
        Regex regex = compiled;
        if (regex == null) {
            regex = entry.containsKey("regex_flag")
                    ? Regex.compile(regex(), Regex.Option.IGNORE_CASE)
                    : Regex.compile(regex());
            compiled = regex;
        }
        if (regex.find(agent) != Regex.Result.MATCHED) {
            return null;
        }
        Tree description = new Tree();
        for (Output output : subject.outputs) {
            String template = entry.get(output.template);
            String value = template != null ? fill(template, regex, agent) : group(regex, agent, output.group);
            if (value != null && (!value.isEmpty() || output.name.equals("family"))) {
                description.put(output.name, value);
            }
        }
        return description.get("family") == null ? null : description;
    }

    private static String fill(String template, Regex regex, RegexInput match) {
        if (template.indexOf('$') < 0) {
            return template;
        }
        StringBuilder filled = new StringBuilder();
        for (int at = 0; at < template.length(); at++) {
            if (template.charAt(at) == '$' && at + 1 < template.length()) {
                filled.append(Objects.requireNonNullElse(group(regex, match, template.charAt(++at) - '0'), ""));
            } else {
                filled.append(template.charAt(at));
            }
        }
        return filled.toString().trim();
    }

    private static @Nullable String group(Regex regex, RegexInput match, int group) {
        return group > NO_GROUP && group <= regex.groupCount() ? match.group(group) : null;
    }
}

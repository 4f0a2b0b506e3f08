package dev.millrace.rules.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.millrace.grok.Grok;
import dev.millrace.grok.GrokInput;
import dev.millrace.grok.GrokRule;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import java.util.List;
import java.util.Objects;
import java.util.Scanner;
import org.jspecify.annotations.Nullable;

/** The grok rules of a resource, each of which captures what follows a header as {@code text}. */
final class HeaderRules {
    private final Envelope.Kind kind;
    private final List<GrokRule> rules;

    /** In the resource, the names of support rules begin with an underscore. */
    HeaderRules(Envelope.Kind kind, String resource) {
        this.kind = kind;
        try (Scanner in = new Scanner(Objects.requireNonNull(HeaderRules.class.getResourceAsStream(resource)), UTF_8)) {
            List<String> lines = in.useDelimiter("\n")
                    .tokens()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .toList();
            this.rules = Grok.compile(
                            lines.stream().filter(line -> !line.startsWith("_")).collect(joining("\n")),
                            lines.stream().filter(line -> line.startsWith("_")).collect(joining("\n")))
                    .rules();
        }
    }

    int size() {
        return rules.size();
    }

    /** What the first of so many rules that matches has found. */
    @Nullable
    Envelope read(String line, int ruleCount, Event event, GrokInput input) {
        input.reset(line);
        Tree attributes = new Tree();
        for (int i = 0; i < ruleCount; i++) {
            if (rules.get(i).match(input, attributes, event) == GrokRule.Outcome.MATCHED) {
                return new Envelope(kind, attributes, Objects.toString(attributes.remove("text"), ""));
            }
        }
        return null;
    }
}

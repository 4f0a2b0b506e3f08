package dev.millrace.rules.trace;

import dev.millrace.grok.GrokMismatch;
import dev.millrace.grok.GrokRule;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.ReservedField;
import dev.millrace.rules.statistics.Meter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Records what the rules do to one log, as the JSON that {@code simulate} shows. */
public final class Tracer {
    private final Tree origins = new Tree();
    private final List<Tree> pipelines = new ArrayList<>();
    private final List<String> hints = new ArrayList<>();
    private final Deque<OpenStep> open = new ArrayDeque<>();

    private record OpenStep(Meter.Label label, Tree entry, Map<String, Object> before, List<Tree> children) {}

    public void enter(Meter.Label label, Event event) {
        Tree entry = new Tree();
        if (!label.place().isEmpty()) {
            entry.put("place", label.place());
        }
        entry.put("type", label.type()).put("name", label.name()).put("is_enabled", label.enabled());
        (open.isEmpty() ? pipelines : open.element().children()).add(entry);
        boolean changesLogs = label.enabled() && !label.type().equals("pipeline");
        open.push(new OpenStep(label, entry, changesLogs ? Changes.snapshot(event) : Map.of(), new ArrayList<>()));
    }

    public void leave(boolean matched, Event event) {
        OpenStep step = open.pop();
        step.entry().put("matched", matched);
        if (!step.children().isEmpty()) {
            step.entry().put("processors", step.children());
        }
        if (!step.before().isEmpty()) {
            List<Changes.Change> changes = Changes.between(step.before(), Changes.snapshot(event));
            step.entry().put("changes", changes.stream().map(Tracer::describe).toList());
        }
    }

    /** Adds a detail to the step that is running. */
    public void note(String key, Object value) {
        open.element().entry().put(key, value);
    }

    public void ruleMatched(String rule, List<GrokRule.Span> captures) {
        note("rule", rule);
        note("captures", captures.stream().map(Tracer::describe).toList());
    }

    public void noRuleMatched(GrokMismatch mismatch) {
        note(
                "mismatch",
                new Tree()
                        .put("rule", mismatch.rule())
                        .put("position", (long) mismatch.position())
                        .put("expected", mismatch.part())
                        .put("in", mismatch.inSupportRules() ? "support_rules" : "match_rules")
                        .put("line", (long) mismatch.line())
                        .put("column", (long) mismatch.column())
                        .put("message", mismatch.message()));
        hints.add(open.element().label().place() + ": " + mismatch.message());
    }

    /** In words, the likely causes of a result that was not expected. */
    public List<String> hints() {
        boolean anyMatched = pipelines.stream().anyMatch(pipeline -> Boolean.TRUE.equals(pipeline.get("matched")));
        return anyMatched ? List.copyOf(hints) : List.of("no enabled pipeline's filter matched this log");
    }

    /** Records the attribute that a reserved field now comes from. */
    public void promoted(ReservedField field, String attribute, Object value) {
        Tree origin = new Tree().put("attribute", attribute).put("value", Tree.copyOf(value));
        if (open.isEmpty()) {
            origin.put("by", "preprocessing");
        } else {
            Meter.Label step = open.element().label();
            origin.put("by", step.type());
            origin.put("pipeline", open.getLast().label().name()).put("place", step.place());
        }
        origins.put(field.label(), origin);
    }

    public Tree result() {
        return new Tree().put("origins", origins).put("pipelines", pipelines);
    }

    private static Tree describe(GrokRule.Span capture) {
        return new Tree()
                .put("name", capture.name())
                .put("start", (long) capture.start())
                .put("end", (long) capture.end());
    }

    private static Tree describe(Changes.Change change) {
        Tree entry = new Tree().put("field", change.field());
        if (change.before() != null) {
            entry.put("before", change.before());
        }
        if (change.after() != null) {
            entry.put("after", change.after());
        }
        return entry;
    }
}

package dev.millrace.rules.processor;

import dev.millrace.grok.value.Path;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.event.Event;
import org.jspecify.annotations.Nullable;

/** An attribute that a processor writes. */
record Target(String name, Path path, int levels) {
    static final int MAX_LEVELS = 32;

    private static Target of(String name) {
        Path path = Path.dotted(name);
        return new Target(name, path, path.keys().size());
    }

    static Target read(Definition definition, String key) {
        Target target = of(definition.nonBlankText(key));
        if (target.levels > MAX_LEVELS) {
            definition.problem(key, "cannot have more than " + MAX_LEVELS + " levels");
        }
        return target;
    }

    static Target read(Definition definition, String key, String fallback) {
        return definition.has(key) ? read(definition, key) : of(definition.text(key, fallback));
    }

    @Nullable
    Object get(Event event) {
        return path.get(event.attributes());
    }

    /** Checks that the log has room for a value here. Call it before changing anything. */
    void admit(Event event, Object value) {
        GrowthLimit.admit(event, value, levels);
    }

    /** Like {@link #admit}, for a value that is only moved, and so takes no more room. */
    void checkDepth(Object value) {
        GrowthLimit.sizeOf(value, levels);
    }

    /** Writes a value that was admitted or is small, and that the log holds nowhere else. */
    void set(Event event, Object value) {
        path.set(event.attributes(), value);
    }

    /** Like {@link #set}, but keeps the other members of an object that is there. */
    void merge(Event event, Object value) {
        path.merge(event.attributes(), value);
    }

    /** Admits and writes a copy of any value. */
    void write(Event event, Object value) {
        admit(event, value);
        set(event, Tree.copyOf(value));
    }
}

package dev.millrace.rules.processor;

import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.event.Event;

/** Removes one attribute. */
record ExcludeAttribute(Source attribute) implements Processor {
    static Processor compile(Definition definition, Compilation compilation) {
        return new ExcludeAttribute(Source.read(definition, "attribute_to_exclude"));
    }

    @Override
    public boolean process(Event event, Context context) {
        boolean present = attribute.get(event) != null;
        attribute.remove(event);
        return present;
    }
}

package dev.millrace.rules.processor;

import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.ReservedField;
import dev.millrace.rules.trace.Tracer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The remappers of the reserved fields: each promotes an attribute to its field. */
record FieldRemapper(ReservedField field, List<Source> sources) implements Processor {
    static Processors.Compiler of(ReservedField field, String... defaultSources) {
        return (definition, compilation) -> new FieldRemapper(field, Source.readAll(definition, defaultSources));
    }

    @Override
    public boolean process(Event event, Context context) {
        // Of several date remappers the last wins; of the others, the first.
        if (field != ReservedField.DATE && event.isRemapped(field)) {
            return false;
        }
        for (int i = 0; i < sources.size(); i++) {
            Source source = sources.get(i);
            Object value = source.get(event);
            if (value != null) {
                return promote(source, value, event, context.tracer());
            }
        }
        return false;
    }

    private boolean promote(Source source, Object value, Event event, @Nullable Tracer tracer) {
        boolean namesNothing = (field == ReservedField.HOST || field == ReservedField.SOURCE)
                && value instanceof String name
                && name.isBlank();
        if (namesNothing || !field.set(event, value)) {
            if (tracer != null) {
                tracer.note("reason", "The value of " + source.name() + " is not a usable " + field.label());
            }
            return false;
        }
        event.markRemapped(field);
        // Unlike ddsource, an attribute that decides the source says something of its own, such as a program's name.
        if (field.removesAttribute() && field != ReservedField.SOURCE) {
            source.remove(event);
        }
        if (tracer != null) {
            tracer.promoted(field, source.name(), value);
        }
        return true;
    }
}

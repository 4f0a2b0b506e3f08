package dev.millrace.rules.processor;

import dev.millrace.grok.value.Tree;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.event.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves or copies the first source that is present to a target. Either end may be a tag. */
record AttributeRemapper(
        List<Source> sources,
        boolean fromTag,
        Target target,
        boolean toTag,
        Cast cast,
        boolean preserveSource,
        boolean overrideOnConflict)
        implements Processor {
    private static final List<String> KINDS = List.of("attribute", "tag");

    static Processor compile(Definition definition, Compilation compilation) {
        boolean fromTag = definition.choice("source_type", KINDS, "attribute").equals("tag");
        boolean toTag = definition.choice("target_type", KINDS, "attribute").equals("tag");
        return read(definition, fromTag, toTag, false);
    }

    /** The remapper of a schema processor, which knows no tags. */
    static Processor compileForSchema(Definition definition, Compilation compilation) {
        definition.text("name");
        return read(definition, false, false, false);
    }

    /** The remapper of an array map. What it reads is needed again for the next element, and so is never removed. */
    static Processor compileForElements(Definition definition, Compilation compilation) {
        return read(definition, false, false, true);
    }

    private static Processor read(Definition definition, boolean fromTag, boolean toTag, boolean readOnly) {
        List<Source> sources = Source.readAll(definition);
        Target target = Target.read(definition, "target");
        if (target.name().contains(":") || target.name().contains(",")) {
            definition.problem("target", "cannot contain a colon or a comma");
        }
        return new AttributeRemapper(
                sources,
                fromTag,
                target,
                toTag,
                Cast.read(definition),
                definition.flag("preserve_source", false) || readOnly,
                definition.flag("override_on_conflict", false));
    }

    @Override
    public boolean process(Event event, Context context) {
        Object value = fromTag ? firstTag(event) : Source.first(sources, event);
        if (value == null) {
            return false;
        }
        return toTag ? remapToTag(value, event) : remapToAttribute(value, event);
    }

    private boolean remapToAttribute(Object value, Event event) {
        if (preserveSource) {
            target.admit(event, value);
        } else {
            target.checkDepth(value);
        }
        // Copied before anything is removed, since a later source may lie inside this one.
        Object remapped = cast.apply(value instanceof String ? value : Tree.copyOf(value));
        removeSources(event);
        if (overrideOnConflict || target.get(event) == null) {
            target.set(event, remapped);
        }
        return true;
    }

    private boolean remapToTag(Object value, Event event) {
        List<String> tags = Tags.of(target.name(), value);
        if (tags.isEmpty()) {
            return false;
        }
        target.admit(event, tags);
        removeSources(event);
        if (overrideOnConflict) {
            Tags.remove(event, target.name());
        }
        if (Tags.value(event.tags(), target.name()) == null) {
            Tags.add(event, tags);
        }
        return true;
    }

    private @Nullable Object firstTag(Event event) {
        for (Source source : sources) {
            String value = Tags.value(event.tags(), source.name());
            if (value == null && source.name().equals("source")) {
                value = event.source();
            }
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    private void removeSources(Event event) {
        for (int i = 0; i < sources.size() && !preserveSource; i++) {
            if (fromTag) {
                Tags.remove(event, sources.get(i).name());
            } else {
                sources.get(i).remove(event);
            }
        }
    }
}

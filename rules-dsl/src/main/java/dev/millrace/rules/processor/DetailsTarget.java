package dev.millrace.rules.processor;

import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import java.util.List;

/**
 * Where the URL, user-agent and GeoIP parsers write their object. It replaces what is there, as in Datadog, so that
 * the details of two values never mix.
 *
 * @param innerSources the parser's sources that lie under the target, as {@code http.url} does under {@code http}
 */
record DetailsTarget(Target target, List<Source> innerSources) {
    static DetailsTarget of(Target target, List<Source> sources) {
        return new DetailsTarget(
                target,
                sources.stream().filter(source -> source.isUnder(target)).toList());
    }

    /** See {@link Target#admit}. */
    void admit(Event event, Object value) {
        target.admit(event, value);
    }

    /** A target that holds a source keeps its other members, since replacing it would lose what the log came with. */
    void set(Event event, Tree details) {
        if (Source.first(innerSources, event) != null && target.get(event) instanceof Tree present) {
            target.set(event, present.writable().putAll(details));
        } else {
            target.set(event, details);
        }
    }
}

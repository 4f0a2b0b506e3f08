package dev.millrace.rules.processor;

import dev.millrace.grok.value.Tree;
import dev.millrace.grok.web.Percent;
import dev.millrace.grok.web.UserAgents;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.event.Event;
import java.util.List;

/** Names the browser, operating system and device of a user agent. */
record UserAgentParser(List<Source> sources, Target target, boolean encoded) implements Processor {
    static Processor compile(Definition definition, Compilation compilation) {
        return new UserAgentParser(
                Source.readAll(definition, "http.useragent"),
                Target.read(definition, "target", "http.useragent_details"),
                definition.flag("is_encoded", false));
    }

    @Override
    public boolean process(Event event, Context context) {
        if (!(Source.first(sources, event) instanceof String agent)) {
            return false;
        }
        Tree details = UserAgents.parse(encoded ? Percent.decode(agent) : agent);
        if (details == null) {
            return false;
        }
        target.merge(event, details);
        return true;
    }
}

package dev.millrace.rules.processor;

import dev.millrace.grok.value.Tree;
import dev.millrace.grok.web.Urls;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.event.Event;
import java.util.List;

/** Splits a URL into its scheme, host, port, path and query parameters. */
record UrlParser(List<Source> sources, Target target, boolean normalizeEndingSlashes) implements Processor {
    static Processor compile(Definition definition, Compilation compilation) {
        return new UrlParser(
                Source.readAll(definition, "http.url"),
                Target.read(definition, "target", "http.url_details"),
                definition.flag("normalize_ending_slashes", false));
    }

    @Override
    public boolean process(Event event, Context context) {
        if (!(Source.first(sources, event) instanceof String url)) {
            return false;
        }
        Growth.admit(event, url.length());
        Tree details = Urls.parse(url, normalizeEndingSlashes);
        if (details == null) {
            return false;
        }
        target.merge(event, details);
        return true;
    }
}

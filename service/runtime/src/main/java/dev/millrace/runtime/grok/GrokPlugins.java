package dev.millrace.runtime.grok;

import dev.millrace.rules.flow.grok.DateProcessor;
import dev.millrace.rules.flow.grok.GrokProcessor;
import dev.millrace.runtime.plugin.Plugins;
import dev.millrace.runtime.plugin.Registry;

/** The processors {@code grok} and {@code date}. */
public final class GrokPlugins implements Plugins {
    @Override
    public void register(Registry registry) {
        registry.processors()
                .add(
                        "grok",
                        (options, context) -> new GrokProcessor(options, PatternFiles.read(options), context::counter))
                .add("date", (options, context) -> new DateProcessor(options, context::counter));
    }
}

package dev.millrace.runtime.plugin;

import dev.millrace.rules.event.Event;
import dev.millrace.rules.processor.Processor;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.Source;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The plugins that flow files can name.
 *
 * @param extensions sections that all flows share. What one makes is a {@linkplain PluginContext#service service} of
 *     its types
 */
public record Registry(
        Kind<Source<Event>> sources,
        Kind<Buffer> buffers,
        Kind<Processor> processors,
        Kind<Buffer> statefulProcessors,
        Kind<Sink<Event>> sinks,
        Kind<Object> extensions) {
    public Registry() {
        this(
                new Kind<>("source"),
                new Kind<>("buffer"),
                new Kind<>("processor"),
                new Kind<>("processor"),
                new Kind<>("sink"),
                new Kind<>("extension"));
    }

    /** The built-in plugins, and those of every jar that the loader sees. */
    public static Registry discover(ClassLoader loader) {
        Registry registry = new Registry();
        ServiceLoader.load(Plugins.class, loader).forEach(plugins -> plugins.register(registry));
        return registry;
    }

    /** The plugins of one kind, by name. */
    public static final class Kind<T> {
        private final String noun;
        private final Map<String, Factory<? extends T>> factories = new TreeMap<>();

        private Kind(String noun) {
            this.noun = noun;
        }

        public Kind<T> add(String name, Factory<? extends T> factory) {
            if (factories.putIfAbsent(name, factory) != null) {
                throw new IllegalStateException("Two plugins provide the " + noun + " \"" + name + "\"");
            }
            return this;
        }

        /** One plugin under its several names. */
        public Kind<T> add(List<String> names, Factory<? extends T> factory) {
            names.forEach(name -> add(name, factory));
            return this;
        }

        public String noun() {
            return noun;
        }

        public Set<String> names() {
            return Collections.unmodifiableSet(factories.keySet());
        }

        public @Nullable Factory<? extends T> named(String name) {
            return factories.get(name);
        }
    }
}

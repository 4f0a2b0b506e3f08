package dev.millrace.grok.web;

import dev.millrace.grok.value.Tree;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tells the browser, operating system and device from a {@code User-Agent} header. */
public final class UserAgents {
    /** Real agents are well under this, and say what they are at the start. */
    public static final int MAX_LENGTH = 1_024;

    private static final int CACHE_BYTES = 24 << 20;
    private static final AgentCache CACHE = new AgentCache(CACHE_BYTES, agent -> AgentRules.BUNDLED.describe(agent));

    private UserAgents() {}

    /**
     * A parser with a cache of its own, for descriptions in another shape. It gives frozen trees.
     *
     * @param shape takes an agent of up to {@link #MAX_LENGTH} characters, and what {@link #parse} makes of it
     */
    public static Function<String, Tree> reshaped(BiFunction<String, Tree, Tree> shape) {
        AgentCache cache = new AgentCache(CACHE_BYTES, agent -> shape.apply(agent, AgentRules.BUNDLED.describe(agent)));
        return agent -> cache.get(start(agent));
    }

    private static String start(String agent) {
        return agent.length() > MAX_LENGTH ? agent.substring(0, MAX_LENGTH) : agent;
    }

    /** A frozen tree of {@code browser}, {@code os} and {@code device}, or null for empty text. */
    public static @Nullable Tree parse(String agent) {
        return agent.isEmpty() ? null : CACHE.get(start(agent));
    }
}

package dev.millrace.grok.web;

import dev.millrace.grok.value.Tree;
import org.jspecify.annotations.Nullable;

/** Tells the browser, operating system and device from a {@code User-Agent} header. */
public final class UserAgents {
    /** Real agents are well under this, and say what they are at the start. */
    private static final int MAX_LENGTH = 1_024;

    private static final AgentCache CACHE = new AgentCache(24 << 20, agent -> AgentRules.BUNDLED.describe(agent));

    private UserAgents() {}

    /** A frozen tree of {@code browser}, {@code os} and {@code device}, or null for empty text. */
    public static @Nullable Tree parse(String agent) {
        return agent.isEmpty() ? null : CACHE.get(agent.length() > MAX_LENGTH ? agent.substring(0, MAX_LENGTH) : agent);
    }
}

package dev.millrace.grok.web;

import dev.millrace.grok.value.Latin1;
import dev.millrace.grok.value.Tree;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers descriptions of user agents within a number of bytes.
 *
 * <p>Every access log makes one look-up, and {@link String#hashCode} alone would cost more than all of this one. A hit
 * takes no lock and writes nothing: entries are immutable, so a stale read only causes a miss.
 */
final class AgentCache {
    private static final long MIXER = 0x9E3779B97F4A7C15L;
    private static final int WAYS = 4;
    private static final int ENTRY_OVERHEAD = 1_000;

    private record Entry(int hash, String agent, Tree description) {}

    private final @Nullable Entry[] slots;
    private final long maxBytes;
    private final Function<String, Tree> describe;
    private long bytes;

    AgentCache(int maxBytes, Function<String, Tree> describe) {
        this.slots = new Entry[Integer.highestOneBit(maxBytes / ENTRY_OVERHEAD / 2)];
        this.maxBytes = maxBytes;
        this.describe = describe;
    }

    Tree get(String agent) {
        int hash = hash(agent);
        int first = hash & (slots.length - WAYS);
        for (int slot = first; slot < first + WAYS; slot++) {
            Entry entry = slots[slot];
            if (entry != null && entry.hash == hash && entry.agent.equals(agent)) {
                return entry.description;
            }
        }
        Tree description = describe.apply(agent).freeze();
        add(first, new Entry(hash, agent, description));
        return description;
    }

    private synchronized void add(int first, Entry entry) {
        if (bytes + weight(entry) > maxBytes) {
            Arrays.fill(slots, null);
            bytes = 0;
        }
        int slot = first + ThreadLocalRandom.current().nextInt(WAYS);
        for (int free = first; free < first + WAYS; free++) {
            slot = slots[free] == null ? free : slot;
        }
        bytes += weight(entry) - weight(slots[slot]);
        slots[slot] = entry;
    }

    /** The agent, the pieces of it that are in the description, and those again as JSON. */
    private static int weight(@Nullable Entry entry) {
        return entry == null ? 0 : ENTRY_OVERHEAD + 6 * entry.agent.length();
    }

    private static int hash(String agent) {
        byte[] text = agent.getBytes(StandardCharsets.ISO_8859_1);
        if (text.length < Long.BYTES) {
            return (int) (agent.hashCode() * MIXER >>> 32);
        }
        long hash = Latin1.word(text, text.length - Long.BYTES);
        for (int at = 0; at < text.length - Long.BYTES; at += Long.BYTES) {
            hash = Long.rotateLeft(hash * MIXER, 29) ^ Latin1.word(text, at);
        }
        return (int) ((hash ^ hash >>> 32) * MIXER >>> 32);
    }
}

package dev.millrace.rules.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import java.util.List;
import java.util.Set;

/** A Jazzer target. An input is a query and, after the last line break, the text that every field of a log holds. */
public final class QueryFuzzer {
    private QueryFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String both = new String(input, UTF_8);
        int lineBreak = both.lastIndexOf('\n');
        String text = both.substring(lineBreak + 1);
        String written = lineBreak < 0 ? both : both.substring(0, lineBreak);
        Event event = logOf(text);
        Query query;
        try {
            query = Query.parse(written);
        } catch (QueryException e) {
            require(e.position() >= 1 && e.position() <= written.length() + 1, "a fault lies within the query");
            return;
        }
        boolean matches = query.toCondition().test(event);
        query.toMemberFilter().test(event.attributes());
        Set<String> sources = query.requiredSources().orElse(Set.of(Words.fold(text)));
        require(!matches || sources.contains(Words.fold(text)), "a log that matches has a required source");

        if (text.length() < QueryBuilder.MAX_WILDCARD_LENGTH - 2) {
            String escaped = text.replaceAll("(?s).", "\\\\$0");
            String itself = "@a:\"%1$s\" @a:*%1$s* tag:%1$s* source:*%1$s \"%1$s\" *%1$s*".formatted(escaped);
            require(Query.parse(itself).toCondition().test(event), "a text matches itself");
        }
    }

    private static Event logOf(String text) {
        Event event = new Event(0, new Tree().put("a", List.of(text, 1L, 1.5, new Tree().put(text, true))));
        event.setMessage(text);
        event.setSource(text);
        event.setTags(List.of(text, "tag:" + text));
        return event;
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new AssertionError("Expected that " + rule);
        }
    }
}

package dev.millrace.server.rules.integrations;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.query.Words;
import dev.millrace.runtime.Joining;
import dev.millrace.server.rules.Setting;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How an organization's intake joins lines of text.
 *
 * @param enabled whether the sources that are not listed are joined as the library says
 * @param sources by their names in lower case
 */
public record MultilineSettings(@JsonProperty("is_enabled") boolean enabled, Map<String, JoinChoice> sources) {
    public static final Setting<MultilineSettings> SETTING = new Setting<>("multiline", MultilineSettings::read);

    private static final int MAX_SOURCES = 1000;

    private static MultilineSettings read(JsonNode json) {
        Definition given = Definition.of(json).refuseUnknownKeys();
        boolean enabled = given.flag("is_enabled", true);
        Definition listed = given.objectOrEmpty("sources");
        Map<String, JoinChoice> sources = new LinkedHashMap<>();
        if (listed.keys().size() > MAX_SOURCES) {
            given.problem("sources", "cannot have more than " + MAX_SOURCES + " entries");
        } else {
            for (String source : listed.keys()) {
                if (sources.put(Words.fold(source), JoinChoice.read(listed.object(source))) != null) {
                    listed.problem(source, "is listed twice; letter case does not count");
                }
            }
        }
        given.finish();
        return new MultilineSettings(enabled, Collections.unmodifiableMap(sources));
    }

    Joining joiningOf(@Nullable String source) {
        JoinChoice choice = source == null ? null : sources.get(Words.fold(source));
        if (choice == null) {
            return enabled ? LibraryJoining.of(source) : Joining.OFF;
        }
        return choice.joining().orElseGet(() -> LibraryJoining.of(source));
    }
}

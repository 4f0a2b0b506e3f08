package dev.millrace.integrations;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.rules.definition.Definition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a library file says under its key {@code integration}.
 *
 * @param sources in lower case; the first is the file's name
 * @param formats a short phrase for each kind of log that the pipeline parses
 */
public record Description(String group, List<String> sources, List<String> formats, Multiline multiline) {
    public static final List<String> GROUPS = List.of("Web", "Data", "Systems", "Languages", "AWS");

    /** The patterns that tell which lines of text belong to one log. */
    public record Multiline(
            @Nullable String start,
            @Nullable String continuation,
            @Nullable String unfinished) {}

    static Description read(JsonNode file) {
        Definition whole = Definition.of(file);
        Definition given = whole.object("integration").refuseUnknownKeys();
        Definition multiline = given.objectOrEmpty("multiline").refuseUnknownKeys();
        Description description = new Description(
                given.choice("group", GROUPS),
                given.texts("sources"),
                given.texts("formats"),
                new Multiline(
                        multiline.optionalText("start"),
                        multiline.optionalText("continuation"),
                        multiline.optionalText("unfinished")));
        whole.finish();
        return description;
    }
}

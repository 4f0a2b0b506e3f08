package dev.millrace.rules.file;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.grok.value.JsonErrors;
import dev.millrace.rules.definition.InvalidDefinitionException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.util.Locale;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads a file that a person wrote, in JSON or YAML. */
public final class Documents {
    private static final int MAX_CHARACTERS = 16 << 20;
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

    private Documents() {}

    /**
     * @param name the file's name, whose ending tells the format; without a known one, the first character does
     * @throws InvalidDefinitionException with the file, line and column of a syntax error
     */
    public static JsonNode parse(String name, byte[] content) {
        String text = text(name, content);
        if (text.isBlank()) {
            throw new InvalidDefinitionException(name, "the file is empty");
        }
        String lowerName = name.toLowerCase(Locale.ROOT);
        boolean isJson = lowerName.endsWith(".json")
                || (!lowerName.endsWith(".yaml")
                        && !lowerName.endsWith(".yml")
                        && "{[".indexOf(text.strip().charAt(0)) >= 0);
        return isJson ? parseJson(name, text) : YamlReader.read(name, text).content();
    }

    /** Reads YAML, remembering the line of each key. A file without content gives a null node. */
    public static LocatedDocument parseYaml(String name, byte[] content) {
        return YamlReader.read(name, text(name, content));
    }

    /** The bounds within which YAML is read. */
    public static LoaderOptions yamlOptions() {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(MAX_CHARACTERS);
        options.setNestingDepthLimit(YamlReader.MAX_DEPTH);
        options.setMaxAliasesForCollections(YamlReader.MAX_VALUES);
        return options;
    }

    /** The text of a file in UTF-8 or, if a byte order mark says so, UTF-16. */
    public static String text(String name, byte[] content) {
        StringWriter text = new StringWriter();
        try (Reader reader = new UnicodeReader(new ByteArrayInputStream(content))) {
            reader.transferTo(text);
        } catch (IOException e) {
            throw new InvalidDefinitionException(name, "the file is not UTF-8 text; save it as UTF-8");
        }
        return text.toString();
    }

    /** @throws InvalidDefinitionException with the line and column of a syntax error */
    public static JsonNode parseJson(String name, String text) {
        try {
            return JSON.readTree(text.startsWith("\uFEFF") ? text.substring(1) : text);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String place = at == null ? name : name + " line " + at.getLineNr() + ", column " + at.getColumnNr();
            throw new InvalidDefinitionException(place.strip(), "not valid JSON: " + JsonErrors.reason(e));
        }
    }
}

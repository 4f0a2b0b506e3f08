package dev.millrace.server.platform.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.hash.Hashing;
import java.lang.reflect.Type;
import org.apache.commons.io.function.Uncheck;

/** JSON as it is kept in the database. */
public final class StoredJson {
    // ASCII only: PostgreSQL stores no NUL, and neither database a lone surrogate, but both store their escapes.
    private static final ObjectMapper MAPPER =
            JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private StoredJson() {}

    public static String write(Object value) {
        return Uncheck.get(() -> MAPPER.writeValueAsString(value));
    }

    public static <T> T read(String json, Class<T> type) {
        return type.cast(read(json, (Type) type));
    }

    static Object read(String json, Type type) {
        return Uncheck.get(() -> MAPPER.readValue(json, MAPPER.constructType(type)));
    }

    public static <T> T read(JsonNode json, Class<T> type) {
        return MAPPER.convertValue(json, type);
    }

    public static JsonNode tree(Object value) {
        return MAPPER.valueToTree(value);
    }

    public static String sha256(String text) {
        return Hashing.sha256().hashString(text, UTF_8).toString();
    }
}

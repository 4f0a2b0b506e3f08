package dev.millrace.connectors.shippers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.grok.value.JsonErrors;
import dev.millrace.runtime.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;

/** Reads a request that is one JSON document as a stream, so that a large one is never held as a tree. */
final class JsonBody {
    /** No shipper sends a longer line or record. */
    static final int LONGEST_TEXT = 4 << 20;

    /** A text is collected in characters of two bytes, and copied on its way to a string. */
    private static final int BYTES_PER_CHARACTER = 5;

    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(LONGEST_TEXT)
                    .build())
            .build();

    private JsonBody() {}

    /** The memory that reading one text of a body of this size may take. */
    static long bytesToRead(int size) {
        return (long) BYTES_PER_CHARACTER * Math.min(size, LONGEST_TEXT);
    }

    /** The JDK decodes the text, since Jackson would refuse all of it for one byte that is not UTF-8. */
    static JsonParser parser(byte[] bytes) throws IOException {
        int start = Bytes.afterByteOrderMark(bytes, 0, bytes.length);
        return FACTORY.createParser(
                new InputStreamReader(new ByteArrayInputStream(bytes, start, bytes.length - start), UTF_8));
    }

    /** Inside an object, moves to the value of the next member of this name. Returns false at the object's end. */
    static boolean seek(JsonParser in, String name) throws IOException {
        while (in.nextToken() == JsonToken.FIELD_NAME) {
            boolean found = in.currentName().equals(name);
            in.nextToken();
            if (found) {
                return true;
            }
            in.skipChildren();
        }
        return false;
    }

    static Refusal malformed(JsonProcessingException failure) {
        return Replies.badRequest("Invalid JSON: " + JsonErrors.reason(failure));
    }
}

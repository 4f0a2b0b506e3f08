package dev.millrace.connectors.shippers;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.primitives.Longs;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.grok.value.Tree;
import java.io.IOException;

/** Reads Loki's push request from JSON. */
final class LokiJson {
    private LokiJson() {}

    /** A stream's labels may stand after its entries, so a second parser reads ahead for them. */
    static void read(RequestBody body, LokiStreams streams) throws IOException {
        body.memory().reserve(JsonBody.bytesToRead(body.bytes().length));
        try (JsonParser ahead = JsonBody.parser(body.bytes());
                JsonParser in = JsonBody.parser(body.bytes())) {
            toStreams(ahead);
            toStreams(in);
            while (ahead.nextToken() != JsonToken.END_ARRAY) {
                require(ahead.currentToken() == JsonToken.START_OBJECT);
                Tree labels = new Tree();
                while (JsonBody.seek(ahead, "stream")) {
                    labels = pairs(ahead);
                }
                streams.begin(labels);
                in.nextToken();
                boolean hasEntries = false;
                while (JsonBody.seek(in, "values")) {
                    hasEntries = true;
                    readEntries(in, streams);
                }
                require(hasEntries);
            }
            require(!JsonBody.seek(ahead, "streams"));
            require(ahead.nextToken() == null);
        } catch (JsonProcessingException e) {
            throw JsonBody.malformed(e);
        }
    }

    private static void toStreams(JsonParser in) throws IOException {
        require(in.nextToken() == JsonToken.START_OBJECT
                && JsonBody.seek(in, "streams")
                && in.currentToken() == JsonToken.START_ARRAY);
    }

    private static void readEntries(JsonParser in, LokiStreams streams) throws IOException {
        require(in.currentToken() == JsonToken.START_ARRAY);
        while (in.nextToken() != JsonToken.END_ARRAY) {
            require(in.currentToken() == JsonToken.START_ARRAY && in.nextToken().isScalarValue());
            Long time = Longs.tryParse(in.getText());
            require(in.nextToken().isScalarValue());
            String line = in.getText();
            Tree metadata = new Tree();
            if (in.nextToken() != JsonToken.END_ARRAY) {
                metadata = pairs(in);
                require(in.nextToken() == JsonToken.END_ARRAY);
            }
            streams.entry(time == null || time <= 0 ? null : time, line, metadata);
        }
    }

    /** Loki takes only texts as values. Here a number counts as its text, and a nested value's scalars get dotted names. */
    private static Tree pairs(JsonParser in) throws IOException {
        Tree pairs = new Tree();
        if (in.currentToken() != JsonToken.VALUE_NULL) {
            require(in.currentToken() == JsonToken.START_OBJECT);
            addMembers(in, "", pairs, 0);
        }
        return pairs;
    }

    /** Returns how many characters have been read, with those before. */
    private static long addMembers(JsonParser in, String prefix, Tree pairs, long before) throws IOException {
        long characters = before;
        for (int position = 0; !in.nextValue().isStructEnd(); position++) {
            String own = in.currentName();
            String name = prefix + (own == null ? Integer.toString(position) : own);
            characters += name.length() + in.getTextLength();
            LokiStreams.requireFew(pairs, characters);
            if (in.currentToken().isStructStart()) {
                characters = addMembers(in, name + ".", pairs, characters);
            } else if (in.currentToken() != JsonToken.VALUE_NULL) {
                pairs.put(name, in.getText());
            }
        }
        return characters;
    }

    private static void require(boolean hasTheForm) throws Refusal {
        if (!hasTheForm) {
            throw Replies.badRequest(
                    "The body must have the form {\"streams\":[{\"stream\":{…},\"values\":[[\"TIME\",\"LINE\"]]}]}");
        }
    }
}

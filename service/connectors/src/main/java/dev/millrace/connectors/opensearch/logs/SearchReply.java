package dev.millrace.connectors.opensearch.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.Tree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads the logs out of a reply to {@code _search}, which must be complete. */
final class SearchReply {
    /** Leaves out what is not read here. The source stays whole, since filtering it would reorder its keys. */
    static final String FILTER = "timed_out,_shards.failed,hits.hits._index,hits.hits._source";

    /** Whatever was stored must be readable. */
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private SearchReply() {}

    static List<StoredLog> read(byte[] reply) throws IOException {
        List<StoredLog> logs = new ArrayList<>();
        try (JsonParser in = JSON.createParser(new String(reply, UTF_8))) {
            String index = "";
            while (in.nextToken() != null) {
                switch (in.hasToken(JsonToken.FIELD_NAME) ? in.currentName() : "") {
                    case "timed_out" -> require(in.nextToken() == JsonToken.VALUE_FALSE, "the search timed out");
                    case "failed" -> require(in.nextIntValue(0) == 0, "some shards failed");
                    case "_index" -> index = IndexNames.indexOf(in.nextTextValue());
                    case "_source" -> logs.add(StoredLog.read(index, document(in)));
                    default -> {}
                }
            }
        }
        return logs;
    }

    private static Tree document(JsonParser in) throws IOException {
        Tree document = new Tree();
        in.nextToken();
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            in.nextToken();
            if (name.equals(LogMapping.TERMS) || name.equals(LogMapping.TEXTS) || name.equals(LogMapping.FACETS)) {
                in.skipChildren();
                continue;
            }
            Object value = JsonReader.read(in);
            if (value != null) {
                document.put(name, value);
            }
        }
        return document;
    }

    private static void require(boolean complete, String problem) throws IOException {
        if (!complete) {
            throw new IOException("OpenSearch answered only in part: " + problem);
        }
    }
}

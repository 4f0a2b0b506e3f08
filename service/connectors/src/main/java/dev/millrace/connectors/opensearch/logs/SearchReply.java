package dev.millrace.connectors.opensearch.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.connectors.opensearch.IndexNames;
import dev.millrace.connectors.opensearch.PartialAnswerException;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.StoredLog;
import dev.millrace.runtime.reading.ParsedSize;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.opensearch.client.opensearch._types.FieldValue;

/** Reads the hits out of a reply to {@code _search} as it arrives, so that only one at a time need be in memory. */
public final class SearchReply {
    /** Leaves out what is not read here. The source stays whole, since filtering it would reorder its keys. */
    static final String FILTER = "timed_out,_shards.failed,hits.hits._index,hits.hits._source";

    /** @param index as OpenSearch names it. Parts that the reply leaves out are empty */
    public record Hit(String index, String id, long version, Tree source, List<?> sort) {
        /** Where the next page starts. */
        public List<FieldValue> searchAfter() {
            return sort.stream().map(Hit::fieldValue).toList();
        }

        private static FieldValue fieldValue(Object value) {
            if (value instanceof Long number) {
                return FieldValue.of(number);
            } else if (value instanceof Number number) {
                return FieldValue.of(number.doubleValue());
            }
            return value instanceof String text ? FieldValue.of(text) : FieldValue.NULL;
        }

        StoredLog log() {
            return StoredLog.read(IndexNames.indexOf(index), source);
        }
    }

    @FunctionalInterface
    public interface Visitor {
        /** Returns whether to go on. */
        boolean visit(Hit hit) throws IOException;
    }

    private SearchReply() {}

    /**
     * @param memory gets the size of each hit; the visitor releases that of the hits which it drops
     * @param skipped members of the source that are not read
     * @return how many hits were visited
     * @throws IOException also if the reply is not complete, which it says before its hits
     */
    public static int read(InputStream reply, ReadMemory memory, Collection<String> skipped, Visitor visitor)
            throws IOException {
        int count = 0;
        try (JsonParser in =
                StoredLog.JSON.createParser(new InputStreamReader(ParsedSize.reserving(reply, memory), UTF_8))) {
            while (in.nextToken() != null) {
                if (in.hasToken(JsonToken.START_OBJECT)
                        && in.getParsingContext().getParent().inArray()) {
                    count++;
                    if (!visitor.visit(hit(in, skipped))) {
                        break;
                    }
                } else if (in.hasToken(JsonToken.FIELD_NAME)) {
                    switch (in.currentName()) {
                        case "timed_out" -> require(in.nextToken() == JsonToken.VALUE_FALSE, true);
                        case "failed" -> require(in.nextIntValue(0) == 0, false);
                        default -> {}
                    }
                }
            }
        }
        return count;
    }

    private static Hit hit(JsonParser in, Collection<String> skipped) throws IOException {
        String index = "";
        String id = "";
        long version = 0;
        Tree source = new Tree();
        List<?> sort = List.of();
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            in.nextToken();
            switch (name) {
                case "_index" -> index = in.getText();
                case "_id" -> id = in.getText();
                case "_version" -> version = in.getLongValue();
                case "_source" -> source = document(in, skipped);
                case "sort" -> sort = (List<?>) Objects.requireNonNull(JsonReader.read(in));
                default -> in.skipChildren();
            }
        }
        return new Hit(index, id, version, source, sort);
    }

    private static Tree document(JsonParser in, Collection<String> skipped) throws IOException {
        Tree document = new Tree();
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            in.nextToken();
            if (skipped.contains(name)) {
                in.skipChildren();
                continue;
            }
            Object value = JsonReader.readProcessed(in);
            if (value != null) {
                document.put(name, value);
            }
        }
        return document;
    }

    private static void require(boolean complete, boolean timedOut) throws IOException {
        if (!complete) {
            throw new PartialAnswerException(timedOut);
        }
    }
}

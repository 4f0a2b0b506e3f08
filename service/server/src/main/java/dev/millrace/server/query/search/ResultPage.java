package dev.millrace.server.query.search;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.millrace.dates.IsoDates;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.StoredLog;
import dev.millrace.logs.store.LogSearch;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.EventWriter;
import dev.millrace.server.query.reading.ReplyBuffer;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A page of logs, as Datadog's clients read it.
 *
 * @param listing the address of the GET route
 */
record ResultPage(SearchParameters parameters, Logs logs, LogSearch.PageEnd page, URI listing, Duration elapsed)
        implements StreamingOutput {
    /** Writes logs as they are found, so that a page is never in memory. */
    static final class Logs implements LogSearch.Receiver {
        private static final long MAX_BYTES = 64 << 20;

        private final ReplyBuffer buffer;
        private final JsonGenerator out;

        Logs(ReplyBuffer buffer) throws IOException {
            this.buffer = buffer;
            this.out = JsonWriter.generator(buffer);
            out.writeStartObject();
            out.writeArrayFieldStart("data");
        }

        @Override
        public boolean accept(StoredLog log) {
            try {
                writeLog(log, out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return buffer.size() < MAX_BYTES;
        }
    }

    @Override
    public void write(OutputStream body) throws IOException {
        LogSearch.Request request = parameters.request();
        LogSearch.Position next = page.next();
        String cursor = next == null ? null : new Cursor(request.from(), request.to(), next).encode();

        JsonGenerator out = logs.out;
        out.writeEndArray();
        JsonWriter.writeMember("meta", meta(cursor), out);
        if (cursor != null) {
            JsonWriter.writeMember(
                    "links", new Tree().put("next", listing + "?" + parameters.queryString(cursor)), out);
        }
        out.writeEndObject();
        out.flush();
        logs.buffer.copyTo(body);
    }

    private static void writeLog(StoredLog log, JsonGenerator out) throws IOException {
        Event event = log.event();
        if (event.source() != null && !event.tags().contains("source:" + event.source())) {
            List<String> tags = new ArrayList<>(event.tags());
            tags.add("source:" + event.source());
            event.setTags(tags);
        }
        out.writeStartObject();
        out.writeStringField("id", log.id());
        out.writeStringField("type", "log");
        out.writeObjectFieldStart("attributes");
        EventWriter.writeFields(event, out);
        // Datadog always sends these two, and scripts index into them.
        if (event.tags().isEmpty()) {
            out.writeArrayFieldStart("tags");
            out.writeEndArray();
        }
        if (event.attributes().isEmpty()) {
            out.writeObjectFieldStart("attributes");
            out.writeEndObject();
        }
        out.writeStringField("index", log.index());
        out.writeStringField("received_at", IsoDates.format(event.receivedAt()));
        out.writeNumberField("rules_version", log.rulesVersion());
        out.writeEndObject();
        out.writeEndObject();
    }

    private Tree meta(@Nullable String cursor) {
        Tree meta = new Tree();
        if (cursor != null) {
            meta.put("page", new Tree().put("after", cursor));
        }
        meta.put("elapsed", elapsed.toMillis())
                .put("request_id", UUID.randomUUID().toString())
                .put("status", page.timedOut() ? "timeout" : "done");
        if (page.timedOut()) {
            Tree warning = new Tree()
                    .put("code", "short_page")
                    .put("title", "The time ran out before this page was full")
                    .put("detail", "No log was skipped. Go on from meta.page.after, or narrow the search.");
            meta.put("warnings", List.of(warning));
        }
        return meta;
    }
}

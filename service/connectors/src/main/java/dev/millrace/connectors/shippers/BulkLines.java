package dev.millrace.connectors.shippers;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Framing;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Reads the body of one bulk request, in which actions and documents take turns. Documents are not parsed. */
final class BulkLines {
    private static final Set<String> ACTIONS = Set.of("index", "create", "update", "delete");
    private static final int LONGEST_ACTION = 16 * 1024;
    /** An item's text is held in a builder that doubles, and then as a text and as bytes. */
    private static final int BYTES_PER_REPLY_CHARACTER = 4;

    private final @Nullable String usualIndex;
    private final RequestBody body;
    private final ShippedLogs logs;
    private final StringBuilder items = new StringBuilder();
    private @Nullable Action last;
    private @Nullable Action taken;
    private boolean errors;
    private long reservedForUpdates;

    /** @param kept the reply's item if the document is kept */
    private record Action(
            RawLog line,
            String name,
            @Nullable String index,
            @Nullable Object id,
            String kept) {}

    /** @param usualIndex the one in the request's path */
    BulkLines(@Nullable String usualIndex, RequestBody body, ShippedLogs logs) {
        this.usualIndex = usualIndex;
        this.body = body;
        this.logs = logs;
    }

    /** The index's name often is all that tells one kind of log from another, so it is kept as a tag. */
    static RawLog.Shipper shipperOf(@Nullable String index, ShippedLogs logs) {
        return new Labels(logs.requested()).tag("elasticsearch_index", index).shipper();
    }

    Reply read() throws IOException {
        // The first pass refuses a malformed request before any of its logs is kept.
        forEachAction((action, document) -> body.memory()
                .reserve((long) BYTES_PER_REPLY_CHARACTER * action.kept().length()));
        if (last == null) {
            throw Replies.badRequest("The request has no actions");
        }
        forEachAction(this::take);
        // Fluent Bit and Vector look for these members as text, in this order and without spaces.
        return Reply.json(HttpStatus.OK_200, "{\"took\":1,\"errors\":" + errors + ",\"items\":[" + items + "]}");
    }

    private interface Visitor {
        void visit(Action action, @Nullable RawLog document) throws Refusal;
    }

    private void forEachAction(Visitor visitor) throws IOException {
        Iterator<RawLog> lines = Framing.LINES.split(body.whole());
        for (int number = 1; lines.hasNext(); number++) {
            Action action = actionOf(lines.next(), number);
            boolean hasDocument = !action.name().equals("delete");
            if (hasDocument && !lines.hasNext()) {
                throw Replies.badRequest("Action " + number + " has no document after it");
            }
            visitor.visit(action, hasDocument ? lines.next() : null);
        }
    }

    private void take(Action action, @Nullable RawLog document) throws Refusal {
        if (taken == null || !Objects.equals(taken.index(), action.index())) {
            logs.from(shipperOf(action.index(), logs));
        }
        taken = action;
        items.append(items.isEmpty() ? "" : ",");
        if (document != null && !action.name().equals("update")) {
            logs.add(document);
        } else if (document != null && newDocumentOf(document) instanceof Tree fields) {
            logs.add(fields);
        } else {
            errors = true;
            Tree error = new Tree()
                    .put("type", "illegal_argument_exception")
                    .put("reason", "Logs cannot be changed or deleted");
            items.append(item(action.name(), action.index(), action.id(), error));
            return;
        }
        items.append(action.kept());
    }

    /** Shippers use updates to write a document whether or not it exists. */
    private @Nullable Object newDocumentOf(RawLog update) throws Refusal {
        long parsed = ParsedJson.bytesOf(update);
        if (parsed > reservedForUpdates) {
            body.memory().reserve(parsed - reservedForUpdates);
            reservedForUpdates = parsed;
        }
        Tree fields = JsonReader.readObject(update.bytes(), update.offset(), update.length());
        return fields == null ? null : fields.get("doc");
    }

    /** Most shippers repeat one action, which is then read once. */
    private Action actionOf(RawLog line, int number) throws IOException {
        Action known = last;
        if (known == null || !haveSameBytes(known.line(), line)) {
            known = line.length() > LONGEST_ACTION ? null : parse(line);
            if (known == null) {
                throw Replies.badRequest("Action " + number + " is not one line such as {\"index\":{}}");
            }
            last = known;
        }
        return known;
    }

    private @Nullable Action parse(RawLog line) throws IOException {
        try (JsonParser parser = JsonReader.parser(line.bytes(), line.offset(), line.length())) {
            if (parser.nextToken() == JsonToken.START_OBJECT
                    && JsonReader.read(parser) instanceof Tree action
                    && parser.nextToken() == null
                    && action.size() == 1
                    && ACTIONS.contains(action.keyAt(0))
                    && action.valueAt(0) instanceof Tree details) {
                String name = action.keyAt(0);
                String index = details.get("_index") instanceof String own ? own : usualIndex;
                Object id = details.get("_id") instanceof String own ? own : null;
                return new Action(line, name, index, id, item(name, index, id, null));
            }
            return null;
        } catch (JsonProcessingException malformed) {
            return null;
        }
    }

    private static String item(String action, @Nullable String index, @Nullable Object id, @Nullable Tree error) {
        Tree result = new Tree().put("_index", Objects.requireNonNullElse(index, "logs"));
        if (id != null) {
            result.put("_id", id);
        }
        result.put("status", (long) (error == null ? HttpStatus.CREATED_201 : HttpStatus.BAD_REQUEST_400));
        if (error != null) {
            result.put("error", error);
        }
        return JsonWriter.toText(new Tree().put(action, result));
    }

    private static boolean haveSameBytes(RawLog one, RawLog other) {
        return Arrays.equals(
                one.bytes(),
                one.offset(),
                one.offset() + one.length(),
                other.bytes(),
                other.offset(),
                other.offset() + other.length());
    }
}

package dev.millrace.connectors.shippers;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.connectors.http.RequestHead;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.Tree;
import dev.millrace.grok.value.Values;
import dev.millrace.rules.event.RawLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** The HTTP endpoint that Amazon Data Firehose delivers to. */
public final class Firehose implements HttpProtocol {
    private static final String PATH = "/firehose";
    private static final String REQUEST_ID = "X-Amz-Firehose-Request-Id";
    private static final int MOST_RECORDS = 10_000;
    private static final int LONGEST_ERROR = 8192;

    @Override
    public boolean serves(RequestHead head) {
        return head.path().equals(PATH)
                || (DatadogRoutes.include(head)
                        && (head.header(REQUEST_ID) != null || head.header("X-Amz-Firehose-Access-Key") != null));
    }

    @Override
    public @Nullable Reply probe(RequestHead head) {
        return head.isPost() ? null : refusal(head, HttpStatus.METHOD_NOT_ALLOWED_405, "This path takes POST");
    }

    /** Firehose sends a refused request again for hours, so whatever refuses it for its form or size comes before the first log. */
    @Override
    public Reply decode(RequestHead head, RequestBody body, ShippedLogs logs) throws IOException {
        String id = head.header(REQUEST_ID);
        List<String> records = null;
        body.memory().reserve(body.bytes().length + JsonBody.bytesToRead(body.bytes().length));
        try (JsonParser in = JsonBody.parser(body.bytes())) {
            require(in.nextToken() == JsonToken.START_OBJECT);
            while (in.nextValue() != JsonToken.END_OBJECT) {
                if (in.currentName().equals("records")) {
                    records = records(in);
                } else if (in.currentName().equals("requestId") && in.currentToken() == JsonToken.VALUE_STRING) {
                    id = in.getText();
                }
                in.skipChildren();
            }
        } catch (JsonProcessingException e) {
            throw JsonBody.malformed(e);
        }
        require(records != null);
        new FirehoseRecords(shipperOf(head, logs), body, logs).add(Objects.requireNonNull(records));
        return Replies.json(HttpStatus.OK_200, answer(id));
    }

    /** After a 413 Firehose drops the logs. After any other refusal it tries again, and then fills its backup bucket. */
    @Override
    public Reply refusal(RequestHead head, int status, String reason) {
        return Replies.json(
                status == HttpStatus.PAYLOAD_TOO_LARGE_413 ? HttpStatus.BAD_REQUEST_400 : status,
                answer(head.header(REQUEST_ID))
                        .put("errorMessage", reason.substring(0, Math.min(reason.length(), LONGEST_ERROR))));
    }

    private static Tree answer(@Nullable String id) {
        return new Tree()
                .put("requestId", Objects.requireNonNullElse(id, ""))
                .put("timestamp", System.currentTimeMillis());
    }

    private static List<String> records(JsonParser in) throws IOException {
        require(in.currentToken() == JsonToken.START_ARRAY);
        List<String> records = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
            require(in.currentToken() == JsonToken.START_OBJECT);
            int before = records.size();
            while (JsonBody.seek(in, "data")) {
                require(in.currentToken() == JsonToken.VALUE_STRING && records.size() == before);
                records.add(in.getText());
            }
            require(records.size() > before);
            if (records.size() > MOST_RECORDS) {
                throw Replies.badRequest("The request has more than " + MOST_RECORDS + " records");
            }
        }
        return records;
    }

    /** The parameters in a stream's settings arrive as common attributes. */
    private static RawLog.Shipper shipperOf(RequestHead head, ShippedLogs logs) {
        Labels labels = new Labels(logs.requested());
        Tree header =
                JsonReader.readObject(Objects.requireNonNullElse(head.header("X-Amz-Firehose-Common-Attributes"), ""));
        if (header != null && header.get("commonAttributes") instanceof Tree attributes) {
            addLabels("", attributes, labels);
        }
        return labels.shipper();
    }

    private static void addLabels(String prefix, Tree attributes, Labels labels) {
        for (int i = 0; i < attributes.size(); i++) {
            String name = prefix + attributes.keyAt(i);
            if (attributes.valueAt(i) instanceof Tree ofDottedName) {
                addLabels(name + ".", ofDottedName, labels);
                continue;
            }
            String value = Values.text(attributes.valueAt(i));
            switch (name) {
                case "ddsource", "source" -> labels.source(value);
                case "service" -> labels.service(value);
                case "host", "hostname" -> labels.host(value);
                case "ddtags" -> labels.tags(value);
                default -> labels.tag(name, value);
            }
        }
    }

    private static void require(boolean hasTheForm) throws Refusal {
        if (!hasTheForm) {
            throw Replies.badRequest("The body must have the form {\"records\":[{\"data\":\"BASE64\"}]}");
        }
    }
}

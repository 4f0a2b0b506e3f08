package dev.millrace.flowfiles.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.compression.DamagedInputException;
import dev.millrace.connectors.http.Call;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.shippers.ParsedJson;
import dev.millrace.flowfiles.codec.Decoded;
import dev.millrace.flowfiles.codec.InputCodec;
import dev.millrace.flowfiles.codec.JsonSlice;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.Bytes;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Framing;
import dev.millrace.runtime.plugin.DeadLetters.Letter;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Turns a call to the {@code http} source into its events. */
final class RequestEvents {
    private static final String ORIGIN = "a request";
    private static final String METADATA_KEY = "headers";

    private static final List<String> SECRET_HEADER_PARTS =
            List.of("authorization", "authenticate", "cookie", "x-api-key", "x-amz-credential");
    private static final Set<String> TOKEN_HEADERS =
            Set.of("x-auth-token", "x-csrf-token", "x-xsrf-token", "x-amz-security-token");

    private final @Nullable InputCodec codec;
    private final int limit;
    private final List<String> headers;
    private final Clock clock;

    RequestEvents(Options options, int requestBytes, Clock clock) {
        this.clock = clock;
        limit = Math.min(requestBytes, InputCodec.HIGHEST_LIMIT);
        codec = InputCodec.read(options, "codec")
                .map(named -> named.withLimit(limit))
                .orElse(null);
        headers = options.texts("metadata_headers").stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .filter(name -> !TOKEN_HEADERS.contains(name)
                        && SECRET_HEADER_PARTS.stream().noneMatch(name::endsWith))
                .toList();
    }

    Decoded read(Call call) throws IOException {
        byte[] body = call.content().takeBytes();
        RawLog whole = new RawLog(body, 0, body.length, RawLog.Shipper.UNKNOWN, 0);
        call.reserve(codec == null ? ParsedJson.bytesOf(whole) : ParsedJson.bytesOfLines(whole));
        Decoded decoded = codec == null ? array(body) : decode(codec, body);
        if (decoded.events().isEmpty() && !decoded.malformed().isEmpty()) {
            throw badRequest(decoded.malformed().get(0).reason());
        }
        Tree found = headers(call);
        if (!found.isEmpty()) {
            decoded.events().forEach(event -> event.metadata().put(METADATA_KEY, found));
        }
        return decoded;
    }

    private Decoded array(byte[] body) throws IOException {
        int first = Bytes.afterBlanks(body, Bytes.afterByteOrderMark(body, 0, body.length), body.length);
        if (first == body.length || body[first] != '[') {
            throw badRequest("The body must be a JSON array of objects");
        }
        List<?> elements;
        try {
            elements = (List<?>) Objects.requireNonNull(JsonSlice.parse(body, first, body.length, UTF_8));
        } catch (IOException e) {
            if (!Framing.isJsonLogs(new RawLog(body, 0, body.length, RawLog.Shipper.UNKNOWN, 0))) {
                throw badRequest(JsonSlice.reason(e));
            }
            // The array is whole, so an element that is nested too deeply, say, need not cost the others.
            return decode(InputCodec.JSON.withLimit(limit), body);
        }
        Decoded decoded = new Decoded(new ArrayList<>(elements.size()), new ArrayList<>());
        long now = clock.millis();
        for (Object element : elements) {
            if (element instanceof Tree document) {
                decoded.events().add(new Event(now, document));
            } else {
                Tree text = new Tree().put(InputCodec.MESSAGE, JsonWriter.toText(element));
                decoded.malformed().add(new Letter(text, "An element of the array is not a JSON object"));
            }
        }
        return decoded;
    }

    private Decoded decode(InputCodec with, byte[] body) throws IOException {
        try {
            return with.decode(ORIGIN, body, body.length, clock);
        } catch (DamagedInputException e) {
            throw badRequest(Failures.describe(e));
        }
    }

    private Tree headers(Call call) {
        Tree found = new Tree();
        for (String name : headers) {
            List<String> values = call.headers(name);
            if (!values.isEmpty()) {
                found.put(name, values.size() == 1 ? values.get(0) : List.copyOf(values));
            }
        }
        return found.freeze();
    }

    private static Refusal badRequest(String reason) {
        return new Refusal(HttpStatus.BAD_REQUEST_400, reason);
    }
}

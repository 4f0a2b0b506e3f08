package dev.millrace.connectors.opensearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.reading.ParsedSize;
import jakarta.json.JsonException;
import jakarta.json.stream.JsonGenerator;
import jakarta.json.stream.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.opensearch.client.json.JsonpDeserializer;
import org.opensearch.client.json.JsonpMapper;
import org.opensearch.client.json.jackson.JacksonJsonpMapper;
import org.opensearch.client.transport.Endpoint;
import org.opensearch.client.transport.JsonEndpoint;
import org.opensearch.client.transport.OpenSearchTransport;
import org.opensearch.client.transport.TransportOptions;

/**
 * Sends the requests of opensearch-java through an {@link OpenSearch}, and so over its connections and hosts, and within
 * its reader's memory. The library's own transports are asynchronous, and copy each body several times.
 *
 * @param filterPath the parts of a reply to keep; empty for all
 */
public record TypedTransport(OpenSearch cluster, String filterPath) implements OpenSearchTransport {
    private static final JsonpMapper MAPPER = new JacksonJsonpMapper(OpenSearch.JSON.copy());

    /** The JSON of one of the library's values. */
    public static byte[] write(Object value) {
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        try (JsonGenerator out = MAPPER.jsonProvider().createGenerator(json)) {
            MAPPER.serialize(value, out);
        }
        return json.toByteArray();
    }

    public static <T> T read(InputStream json, JsonpDeserializer<T> type) throws IOException {
        try {
            JsonParser in = MAPPER.jsonProvider().createParser(json);
            return type.deserialize(in, MAPPER);
        } catch (JsonException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getMessage(), e);
        }
    }

    /** @throws OpenSearchException on an error status */
    @Override
    public <Q, R, E> R performRequest(Q request, Endpoint<Q, R, E> endpoint, @Nullable TransportOptions options)
            throws IOException {
        JsonpDeserializer<R> type = ((JsonEndpoint<Q, R, E>) endpoint).responseDeserializer();
        return send(request, endpoint, reply -> read(ParsedSize.reserving(reply, cluster.memory()), type));
    }

    /** Leaves the reply, and its memory, to the caller. */
    <Q, T> T send(Q request, Endpoint<Q, ?, ?> endpoint, OpenSearch.ReplyReader<T> reader) throws IOException {
        Map<String, String> parameters = new TreeMap<>(endpoint.queryParameters(request));
        if (!filterPath.isEmpty()) {
            parameters.put("filter_path", filterPath);
        }
        String query = parameters.entrySet().stream()
                .map(each -> each.getKey() + "=" + URLEncoder.encode(each.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        // OpenSearch reads only 4 KB of an address, and these two characters need no escape.
        String path = (endpoint.requestUrl(request) + (query.isEmpty() ? "" : "?" + query))
                .replace("%2C", ",")
                .replace("%2A", "*");
        return cluster.send(
                endpoint.method(request),
                path,
                endpoint.hasRequestBody() ? RequestBody.json(write(request)) : null,
                reader,
                () -> {});
    }

    @Override
    public <Q, R, E> CompletableFuture<R> performRequestAsync(
            Q request, Endpoint<Q, R, E> endpoint, @Nullable TransportOptions options) {
        throw new UnsupportedOperationException("Requests are sent on the caller's thread");
    }

    @Override
    public JsonpMapper jsonpMapper() {
        return MAPPER;
    }

    @Override
    public TransportOptions options() {
        return TransportOptions.builder().build();
    }

    /** The connections belong to the cluster. */
    @Override
    public void close() {}
}

package dev.millrace.connectors.opensearch;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.millrace.runtime.reading.ParsedSize;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.jspecify.annotations.Nullable;
import org.opensearch.client.opensearch.OpenSearchClient;
import org.opensearch.client.opensearch.core.SearchRequest;
import org.opensearch.client.opensearch.core.SearchResponse;

/** A connection to a cluster, safe on any thread. Nothing is sent before the first request. */
public class OpenSearch implements Closeable {
    static final ObjectMapper JSON = new ObjectMapper(new JsonFactoryBuilder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build());

    /** With these statuses, another host of the cluster may well answer. */
    private static final Set<Integer> HOST_UNAVAILABLE = Set.of(502, 503, 504);

    private static final int SERVICE_UNAVAILABLE = 503;
    private static final int SEARCH_ATTEMPTS = 8;
    private static final Duration BETWEEN_SEARCH_ATTEMPTS = Duration.ofMillis(250);

    private static final int LONGEST_REFUSAL = 256 * 1024;

    /** If more than this is left of a reply, a new connection costs less than reading on to reuse the old one. */
    private static final int MOST_UNREAD_BYTES = 512 * 1024;

    /** Reads a reply as it arrives. It starts anew if a host fails in the middle, and may leave the rest unread. */
    @FunctionalInterface
    public interface ReplyReader<T> {
        T read(InputStream reply) throws IOException;
    }

    private final Hosts hosts;
    private final ConnectionPools pools;
    private final Transport transport;
    private final Map<String, String> credentials;

    /** Null unless this is a reader's view. */
    private final @Nullable ReadMemory reader;

    public OpenSearch(OpenSearchSettings settings) throws IOException {
        this(settings, Transport.USUAL);
    }

    public OpenSearch(OpenSearchSettings settings, Transport transport) throws IOException {
        this.transport = transport;
        hosts = new Hosts(settings.hosts());
        pools = new ConnectionPools(settings, transport);
        reader = null;
        credentials = settings.username() == null || settings.password() == null
                ? Map.of()
                : Transport.Authorizer.basic(settings.username(), settings.password());
    }

    private OpenSearch(OpenSearch cluster, ReadMemory reader) {
        this.hosts = cluster.hosts;
        this.pools = cluster.pools;
        this.transport = cluster.transport;
        this.credentials = cluster.credentials;
        this.reader = reader;
    }

    /**
     * A view for one reader, which need not be closed. It takes none of the writers' connections, and breaks off its request
     * when the reader is cancelled. The replies that it parses stay reserved in the memory until the caller releases them.
     */
    public OpenSearch forReader(ReadMemory memory) {
        return new OpenSearch(this, memory);
    }

    /** The memory of a {@linkplain #forReader reader's view}; otherwise there is no limit. */
    public ReadMemory memory() {
        return reader == null ? ReadMemory.unlimited() : reader;
    }

    /** The typed API. An error status is thrown as this package's {@link OpenSearchException}. */
    public OpenSearchClient client() {
        return client("");
    }

    /** @param filterPath the parts of each reply to keep, which must include all that its type requires */
    public OpenSearchClient client(String filterPath) {
        return new OpenSearchClient(new TypedTransport(this, filterPath));
    }

    /**
     * For what the typed API does not cover: an operator's own JSON, plugins' routes, and servers that may not be OpenSearch.
     *
     * @param path with its query string, if any; it must hold no user's text
     * @throws OpenSearchException on an error status
     */
    public JsonNode request(String method, String path, @Nullable JsonNode body) throws IOException {
        return send(
                method,
                path,
                body == null ? null : RequestBody.json(JSON.writeValueAsBytes(body)),
                this::tree,
                () -> {});
    }

    /** Runs a search that must be answered whole, by every shard. */
    public SearchResponse<JsonNode> search(SearchRequest.Builder request) throws IOException {
        SearchRequest whole = request.allowPartialSearchResults(false).build();
        SearchResponse<JsonNode> reply = whenShardsAreUp(() -> client().search(whole, JsonNode.class));
        if (reply.timedOut() || reply.shards().failed() > 0) {
            throw new PartialAnswerException(reply.timedOut());
        }
        return reply;
    }

    /**
     * Like {@link #search(SearchRequest.Builder)}, for hits that are too large to hold together. It leaves the reply, and
     * its memory, to the caller.
     *
     * @param filterPath the parts of the reply to keep; empty for all
     */
    public <T> T search(SearchRequest.Builder request, String filterPath, ReplyReader<T> reader) throws IOException {
        SearchRequest whole = request.allowPartialSearchResults(false).build();
        return whenShardsAreUp(() -> new TypedTransport(this, filterPath).send(whole, SearchRequest._ENDPOINT, reader));
    }

    /** A new index's shards take a moment to start, during which searches are refused. */
    private static <T> T whenShardsAreUp(IOSupplier<T> search) throws IOException {
        for (int attempt = 1; ; attempt++) {
            try {
                return search.get();
            } catch (OpenSearchException e) {
                if (e.status() != SERVICE_UNAVAILABLE || attempt == SEARCH_ATTEMPTS) {
                    throw e;
                }
            }
            try {
                Thread.sleep(BETWEEN_SEARCH_ATTEMPTS.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("Interrupted while waiting for OpenSearch");
            }
        }
    }

    /** Sends bytes as they are, and returns the reply's. */
    public byte[] send(String method, String path, byte @Nullable [] body, String contentType) throws IOException {
        return send(method, path, body == null ? null : new RequestBody(body, 0, body.length, contentType), () -> {});
    }

    /** @param onResend is run before the request goes to a further host */
    byte[] send(String method, String path, @Nullable RequestBody body, Runnable onResend) throws IOException {
        return send(method, path, body, InputStream::readAllBytes, onResend);
    }

    /** Tries one host after another until one is there to answer. */
    <T> T send(String method, String path, @Nullable RequestBody plain, ReplyReader<T> replies, Runnable onResend)
            throws IOException {
        RequestBody body = plain != null && transport.compressed() ? plain.gzipped() : plain;
        Iterator<URI> candidates = hosts.next().iterator();
        while (true) {
            URI host = candidates.next();
            try {
                T reply = exchange(method, URI.create(withoutFinalSlash(host) + path), body, replies);
                hosts.answered(host);
                return reply;
            } catch (IOException e) {
                memory().requireWanted();
                if (Thread.currentThread().isInterrupted()
                        || e instanceof OpenSearchException refusal && !HOST_UNAVAILABLE.contains(refusal.status())) {
                    throw e;
                }
                hosts.failed(host);
                if (!candidates.hasNext()) {
                    throw e;
                }
                onResend.run();
            }
        }
    }

    @Override
    public void close() {
        pools.close();
    }

    /** One request to one host. A simulation replaces it. */
    <T> T exchange(String method, URI address, @Nullable RequestBody body, ReplyReader<T> replies) throws IOException {
        HttpUriRequestBase request = new HttpUriRequestBase(method, address);
        request.setEntity(body);
        credentials.forEach(request::setHeader);
        transport
                .authorizer()
                .headers(method, address, body == null ? InputStream::nullInputStream : body::getContent)
                .forEach(request::setHeader);
        CompletableFuture<Boolean> overdue = new CompletableFuture<>();
        if (!transport.socketTimeout().isZero()) {
            // A socket's own timeout does not cover writing to a host that has stopped reading.
            Duration longest = Collections.max(List.of(transport.socketTimeout(), Transport.USUAL.socketTimeout()));
            overdue.completeOnTimeout(true, 2 * longest.toSeconds(), TimeUnit.SECONDS);
        }
        overdue.thenAccept(late -> request.cancel());
        try {
            if (reader == null) {
                return pools.ofWriters().execute(request, response -> read(response, replies));
            }
            ReadMemory.Watch watch = reader.onCancel(request::cancel);
            try (watch) {
                return read(pools.ofReaders().executeOpen(null, request, null), replies);
            } catch (IllegalStateException e) {
                // This is how the client reports a request that was cancelled while it took its connection.
                reader.requireWanted();
                throw e;
            }
        } finally {
            overdue.cancel(false);
            // This closes a connection whose reply is unread, upon which OpenSearch stops the search.
            request.cancel();
        }
    }

    private static <T> T read(ClassicHttpResponse response, ReplyReader<T> replies) throws IOException {
        HttpEntity entity = response.getEntity();
        InputStream reply = entity == null ? InputStream.nullInputStream() : entity.getContent();
        if (response.getCode() >= 300) {
            throw refusal(response.getCode(), reply.readNBytes(LONGEST_REFUSAL));
        }
        T result = replies.read(reply);
        // At the end of its reply, a connection goes back to the pool.
        if (reply.read() >= 0) {
            reply.readNBytes(MOST_UNREAD_BYTES);
        }
        return result;
    }

    private JsonNode tree(InputStream reply) throws IOException {
        return JSON.readTree(ParsedSize.reserving(reply, memory()));
    }

    private static String withoutFinalSlash(URI host) {
        String address = host.toString();
        return address.endsWith("/") ? address.substring(0, address.length() - 1) : address;
    }

    private static OpenSearchException refusal(int status, byte[] reply) {
        try {
            return new OpenSearchException(status, JSON.readTree(reply).path("error"));
        } catch (IOException notJson) {
            return new OpenSearchException(status, MissingNode.getInstance());
        }
    }
}

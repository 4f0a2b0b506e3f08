package dev.millrace.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;

/** Requests to one server on loopback, each of which must succeed. */
public record Http(URI address, Map<String, String> headers, HttpClient client) {
    private static final HttpClient CLIENT = newClient().build();
    private static final ObjectMapper JSON = new ObjectMapper();

    public Http(URI address, Map<String, String> headers) {
        this(address, headers, CLIENT);
    }

    /** Speaks as the console does, with cookies in place of keys. */
    public static Http browser(URI address) {
        return new Http(
                address,
                Map.of("X-Requested-With", "benchmark"),
                newClient().cookieHandler(new CookieManager()).build());
    }

    private static HttpClient.Builder newClient() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
    }

    public JsonNode get(String path) throws IOException, InterruptedException {
        return json("GET", path, "");
    }

    /** @param body JSON, as text or as a tree */
    public JsonNode json(String method, String path, Object body) throws IOException, InterruptedException {
        return send(method, path, "application/json", body.toString().getBytes(UTF_8));
    }

    public JsonNode send(String method, String path, String contentType, byte[] body)
            throws IOException, InterruptedException {
        return JSON.readTree(bytes(method, path, contentType, body));
    }

    /** For a reply that need not be JSON. */
    public byte[] bytes(String method, String path, String contentType, byte[] body)
            throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(address.resolve(path))
                .timeout(Duration.ofMinutes(2))
                .header("Content-Type", contentType)
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        headers.forEach(request::header);
        HttpResponse<byte[]> reply = client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        if (reply.statusCode() >= 300) {
            throw new IOException(
                    method + " " + path + " gave " + reply.statusCode() + ": " + new String(reply.body(), UTF_8));
        }
        return reply.body();
    }
}

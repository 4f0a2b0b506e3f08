package dev.millrace.connectors.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.runtime.reading.ParsedSize;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.math.BigDecimal;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Asks a Prometheus for the values of an expression. A result is whole, or the query fails. Safe on any thread. */
public final class PromQl {
    /** @param url of the server, without {@code /api/v1} */
    public record Server(URI url, @Nullable Map<String, String> headers) {
        public Server {
            if (url == null
                    || url.getHost() == null
                    || !List.of("http", "https").contains(String.valueOf(url.getScheme()))
                    || url.getUserInfo() != null) {
                throw new IllegalArgumentException(
                        "url must be like http://prometheus:9090; a password goes in headers");
            }
        }

        @Override
        public String toString() {
            return url.toString();
        }
    }

    /** @param value as Prometheus spells it, which may be {@code NaN} or {@code +Inf} */
    public record Sample(Map<String, String> labels, long time, String value) {}

    /** The expression is at fault, so asking again will not help. */
    public static final class RefusedException extends IOException {
        private static final long serialVersionUID = 1L;

        RefusedException(String message) {
            super(message);
        }
    }

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final int LARGEST_REPLY = 8 << 20;
    private static final int STEPS_PER_REQUEST = 250;
    private static final List<String> REFUSALS = List.of("bad_data", "execution");

    private final Server server;
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();

    public PromQl(Server server) {
        this.server = server;
    }

    /** @param time in epoch milliseconds */
    public void at(String expression, long time, ReadMemory memory, Consumer<Sample> samples) throws IOException {
        ask("query", expression, "&time=" + seconds(time), memory, samples);
    }

    /** Evaluates at each multiple of the step from {@code from} to before {@code to}, all in milliseconds. */
    public void over(String expression, long from, long to, long step, ReadMemory memory, Consumer<Sample> samples)
            throws IOException {
        for (long start = from + Math.floorMod(-from, step); start < to; start += STEPS_PER_REQUEST * step) {
            long end = Math.min(to, start + STEPS_PER_REQUEST * step) - 1;
            ask(
                    "query_range",
                    expression,
                    "&start=" + seconds(start) + "&end=" + seconds(end) + "&step=" + seconds(step),
                    memory,
                    samples);
        }
    }

    private void ask(String route, String expression, String times, ReadMemory memory, Consumer<Sample> samples)
            throws IOException {
        try (ReadMemory ofReply = memory.part()) {
            giveSamples(post(route, "query=" + URLEncoder.encode(expression, UTF_8) + times, ofReply), samples);
        }
    }

    private static void giveSamples(JsonNode reply, Consumer<Sample> samples) throws IOException {
        if (!reply.path("status").asText().equals("success")) {
            String message = "Prometheus: " + reply.path("error").asText();
            throw REFUSALS.contains(reply.path("errorType").asText())
                    ? new RefusedException(message)
                    : new IOException(message);
        }
        for (JsonNode warning : reply.path("warnings")) {
            // Any warning that is not about the expression means that a store behind Prometheus did not answer.
            if (!warning.asText().startsWith("PromQL ")) {
                throw new IOException("Prometheus's result may be partial: " + warning.asText());
            }
        }
        JsonNode result = reply.at("/data/result");
        if (result.path(0).isNumber()) {
            samples.accept(sample(Map.of(), result));
            return;
        }
        for (JsonNode series : result) {
            if (series.has("histogram") || series.has("histograms")) {
                throw new RefusedException(
                        "A native histogram is no row; apply histogram_quantile, histogram_sum or histogram_count");
            }
            Map<String, String> labels = new TreeMap<>();
            series.path("metric").forEachEntry((name, value) -> labels.put(name, value.asText()));
            Iterable<JsonNode> points = series.has("value") ? List.of(series.path("value")) : series.path("values");
            points.forEach(point -> samples.accept(sample(labels, point)));
        }
    }

    private JsonNode post(String route, String form, ReadMemory memory) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(server.url().toString().replaceFirst("/+$", "") + "/api/v1/" + route))
                .timeout(TIMEOUT)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form));
        if (server.headers() != null) {
            server.headers().forEach(request::setHeader);
        }
        try {
            return read(client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream()), memory);
        } catch (ConnectException e) {
            throw new IOException("Prometheus cannot be reached", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for Prometheus");
        }
    }

    private static JsonNode read(HttpResponse<InputStream> response, ReadMemory memory) throws IOException {
        CompletableFuture<Boolean> overdue = new CompletableFuture<>();
        try (InputStream body = response.body()) {
            // The request's own timeout ends with the headers.
            overdue.completeOnTimeout(true, TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                    .thenRun(() -> Uncheck.run(body::close));
            byte[] bytes = ParsedSize.reserving(body, memory).readNBytes(LARGEST_REPLY + 1);
            if (bytes.length > LARGEST_REPLY) {
                throw new RefusedException(
                        "Prometheus's reply has more than " + LARGEST_REPLY + " bytes; select fewer series");
            } else if (bytes.length == 0 || bytes[0] != '{') {
                throw new IOException("Prometheus answered with the status " + response.statusCode() + " and no JSON");
            }
            return JSON.readTree(bytes);
        } finally {
            overdue.cancel(false);
        }
    }

    private static Sample sample(Map<String, String> labels, JsonNode point) {
        return new Sample(
                labels,
                Math.round(point.path(0).asDouble() * 1000),
                point.path(1).asText());
    }

    private static String seconds(long millis) {
        return BigDecimal.valueOf(millis, 3).toPlainString();
    }
}

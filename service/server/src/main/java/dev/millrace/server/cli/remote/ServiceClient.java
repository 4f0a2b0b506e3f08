package dev.millrace.server.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.server.cli.CommandFailure;
import dev.millrace.server.config.Variables;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The command line's way to a running service, with the address and keys of the environment. */
final class ServiceClient {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Set<Integer> PASSING = Set.of(408, 429, 502, 503, 504);
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final Variables variables;

    ServiceClient(Variables variables) {
        this.variables = variables;
    }

    /** An answer other than success. */
    static final class Refusal extends IOException {
        private static final long serialVersionUID = 1L;

        final int status;

        Refusal(int status, String message) {
            super(message);
            this.status = status;
        }
    }

    boolean hasApplicationKey() {
        return variables.get(Variables.APP_KEY).isPresent();
    }

    JsonNode manage(String path, JsonNode body) throws IOException, InterruptedException {
        return send(request(path, "application/json", JSON.writeValueAsBytes(body))
                .header("DD-APPLICATION-KEY", key(Variables.APP_KEY)));
    }

    void submit(String query, byte[] lines) throws IOException, InterruptedException {
        send(request("/api/v2/logs" + query, "text/plain", lines));
    }

    /** Reads what the API key alone may. */
    JsonNode get(String path) throws IOException, InterruptedException {
        return send(request(path, "application/json", new byte[0]).GET());
    }

    private HttpRequest.Builder request(String path, String contentType, byte[] body) {
        return HttpRequest.newBuilder(URI.create(variables.url() + path))
                .timeout(PATIENCE)
                .header("DD-API-KEY", key(Variables.API_KEY))
                .header("Content-Type", contentType)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
    }

    private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        for (boolean first = true; ; first = false) {
            HttpResponse<String> reply;
            try {
                reply = http.send(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8));
            } catch (ConnectException e) {
                throw new IOException("nothing answers at " + variables.url()
                        + ". Start `millrace dev`, or set MILLRACE_PORT or MILLRACE_URL.");
            }
            if (reply.statusCode() < 300) {
                return JSON.readTree(reply.body());
            }
            if (!PASSING.contains(reply.statusCode()) || Instant.now().isAfter(deadline)) {
                throw new Refusal(reply.statusCode(), describe(reply));
            }
            if (first) {
                System.err.println("millrace: " + describe(reply) + " (retrying)");
            }
            Thread.sleep(RETRY_PAUSE.toMillis());
        }
    }

    private String key(String variable) {
        return variables
                .get(variable)
                .orElseThrow(() -> new CommandFailure("set " + variable + "; `millrace dev` prints it when it starts"));
    }

    private static String describe(HttpResponse<String> reply) {
        if (reply.statusCode() == 403) {
            return "the service refuses the keys in " + Variables.API_KEY + " and " + Variables.APP_KEY;
        }
        try {
            JsonNode body = JSON.readTree(reply.body());
            List<String> lines = new ArrayList<>(body.findValuesAsText("message"));
            body.path("errors")
                    .forEach(error ->
                            lines.add(error.isObject() ? error.path("detail").asText() : error.asText()));
            return String.join("\n  ", lines);
        } catch (JsonProcessingException e) {
            return "the service answered " + reply.statusCode();
        }
    }
}

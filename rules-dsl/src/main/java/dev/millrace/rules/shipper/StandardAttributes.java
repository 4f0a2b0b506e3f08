package dev.millrace.rules.shipper;

import dev.millrace.grok.value.Path;
import dev.millrace.grok.value.Tree;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills Datadog's standard attributes from those of OpenTelemetry's conventions, old and current. */
final class StandardAttributes {
    private record Copy(Path target, Names sources) {
        Copy(String target, String... sources) {
            this(Path.dotted(target), new Names(sources));
        }
    }

    private static final Names ERROR_MARKS = new Names("exception.type", "exception.stacktrace");
    private static final List<Copy> ERROR = List.of(
            new Copy("error.kind", "exception.type"),
            new Copy("error.message", "exception.message"),
            new Copy("error.stack", "exception.stacktrace"));

    /** Under {@code http}. */
    private static final Names HTTP_MARKS = new Names("request.method", "response.status_code", "target");

    private static final List<Copy> HTTP = List.of(
            new Copy("http.method", "http.request.method"),
            new Copy("http.status_code", "http.response.status_code"),
            new Copy("http.url", "url.full", "url.original", "http.target"),
            new Copy("http.useragent", "user_agent.original", "http.user_agent"),
            new Copy("http.referer", "http.request.header.referer.0", "http.request.header.referer"),
            new Copy("http.version", "network.protocol.version", "http.flavor"),
            new Copy("network.client.ip", "client.address", "http.client_ip"));

    private static final Path URL = Path.dotted("http.url");
    private static final Names URL_PATH = new Names("url.path");
    private static final Names URL_QUERY = new Names("url.query");

    private StandardAttributes() {}

    /** Outside OTLP, only names that hardly anything else uses show that a log follows the conventions. */
    static void fill(Tree log) {
        boolean otlp = log.get("otel") != null;
        if (log.get("exception") instanceof Tree && (otlp || ERROR_MARKS.value(log) != null)) {
            ERROR.forEach(copy -> fill(log, copy.target(), copy.sources().value(log)));
        }
        if (log.get("http") instanceof Tree http && (otlp || HTTP_MARKS.value(http) != null)) {
            HTTP.forEach(copy -> fill(log, copy.target(), copy.sources().value(log)));
            String path = URL_PATH.text(log);
            String query = URL_QUERY.text(log);
            fill(log, URL, path == null || query == null ? path : path + "?" + query);
        }
    }

    /** Replaces nothing, not even a scalar that stands where the target's parent would. */
    private static void fill(Tree log, Path target, @Nullable Object value) {
        if (value == null) {
            return;
        }
        Tree parent = log;
        for (String key : target.keys()) {
            Object found = parent.get(key);
            if (found == null) {
                target.set(log, value);
            }
            if (!(found instanceof Tree child)) {
                return;
            }
            parent = child;
        }
    }
}

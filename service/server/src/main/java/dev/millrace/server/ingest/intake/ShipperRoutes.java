package dev.millrace.server.ingest.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.http.BodyReader;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.connectors.http.RequestHead;
import dev.millrace.connectors.shippers.HttpProtocol;
import dev.millrace.connectors.shippers.RequestBody;
import dev.millrace.connectors.shippers.ShippedLogs;
import dev.millrace.connectors.shippers.ShipperKeys;
import dev.millrace.runtime.Failures;
import dev.millrace.server.identity.access.Credentials;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.http.ErrorReplies;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.util.MultiMap;
import org.eclipse.jetty.util.UrlEncoded;

/**
 * Serves the protocols of other systems' shippers on the API's port. It stands before the API's resources, because these
 * protocols have many paths each, share some with Datadog's intake, and word their own errors.
 */
public record ShipperRoutes(List<HttpProtocol> protocols, Intake intake, Credentials credentials) implements Filter {
    private static final BodyReader.Limit LIMIT = new BodyReader.Limit(HttpProtocol.LARGEST_REQUEST, "");
    /** Jetty closes the connection without a reply when this is sent as an error. */
    private static final int ABORT = -1;

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        RequestHead head = headOf((HttpServletRequest) request);
        for (HttpProtocol protocol : protocols) {
            if (protocol.serves(head)) {
                write(answer(protocol, head, request), (HttpServletResponse) response);
                return;
            }
        }
        chain.doFilter(request, response);
    }

    private Reply answer(HttpProtocol protocol, RequestHead head, ServletRequest request) {
        try {
            // A probe needs no key. One that has a wrong key is refused, which tells its sender early.
            Optional<String> organization = ShipperKeys.find(head)
                    .map(key -> credentials
                            .ofApiKey(key)
                            .orElseThrow(() -> new ApiException(HttpStatus.FORBIDDEN_403, "The API key is not valid"))
                            .organization());
            Reply probed = protocol.probe(head);
            if (probed != null) {
                return probed;
            } else if (organization.isEmpty()) {
                return protocol.refusal(head, HttpStatus.UNAUTHORIZED_401, "An API key is needed")
                        .with("WWW-Authenticate", "Basic realm=\"millrace\"");
            }
            return take(protocol, head, organization.get(), request.getInputStream());
        } catch (Refusal e) {
            return refusal(protocol, head, e.status(), Failures.describe(e), e.retryAfterSeconds());
        } catch (IOException | RuntimeException e) {
            ApiException failure = ErrorReplies.asRefusal(e);
            return refusal(protocol, head, failure.status(), Failures.describe(failure), failure.retryAfterSeconds());
        }
    }

    private Reply take(HttpProtocol protocol, RequestHead head, String organization, InputStream wire)
            throws IOException {
        try (IntakeRequest request = intake.open(organization, head, wire)) {
            ShippedLogs logs =
                    intake.submission(organization, head::parameter, request).logs(Intake.shipperOf(head));
            Reply reply =
                    protocol.decode(head, new RequestBody(request.body(LIMIT).takeBytes(), LIMIT, request), logs);
            logs.flush();
            return reply;
        }
    }

    private static Reply refusal(HttpProtocol protocol, RequestHead head, int status, String reason, long seconds) {
        Reply reply = protocol.refusal(head, status, reason);
        boolean busy = reply.status() == HttpStatus.TOO_MANY_REQUESTS_429
                || reply.status() == HttpStatus.SERVICE_UNAVAILABLE_503;
        return busy ? reply.with("Retry-After", Long.toString(seconds)) : reply;
    }

    /** The servlet's own parameters would read a body that is labelled as a form. */
    private static RequestHead headOf(HttpServletRequest request) {
        String path = request.getServletPath() + Objects.requireNonNullElse(request.getPathInfo(), "");
        return new RequestHead(request.getMethod(), path, request::getHeader, name -> {
            MultiMap<String> query = new MultiMap<>();
            try {
                UrlEncoded.decodeTo(Objects.requireNonNullElse(request.getQueryString(), ""), query, UTF_8);
            } catch (IllegalArgumentException e) {
                throw ApiException.badRequest("The address has a malformed query");
            }
            return query.getOrDefault(name, List.of());
        });
    }

    private static void write(Reply reply, HttpServletResponse response) throws IOException {
        if (reply.hangsUp()) {
            response.sendError(ABORT);
            return;
        }
        response.setStatus(reply.status());
        response.setHeader("X-Content-Type-Options", "nosniff");
        reply.headers().forEach(response::setHeader);
        if (reply.status() != HttpStatus.NO_CONTENT_204) {
            response.setContentType(reply.contentType());
            response.setContentLength(reply.body().length);
            response.getOutputStream().write(reply.body());
        }
    }
}

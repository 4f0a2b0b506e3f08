package dev.millrace.server.platform.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import dev.millrace.grok.value.JsonErrors;
import dev.millrace.logs.store.DamagedFileException;
import dev.millrace.logs.store.TooCostlyException;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.reading.ReadRefusedException;
import dev.millrace.server.platform.database.WriteCheck;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import jakarta.validation.ConstraintViolationException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.common.KafkaException;
import org.eclipse.jetty.http.HttpStatus;
import org.glassfish.jersey.server.ContainerRequest;
import org.glassfish.jersey.server.ParamException;
import org.jdbi.v3.core.ConnectionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns every failure of a request into a status and into the error body of that family of Datadog's routes. */
public final class ErrorReplies implements ExceptionMapper<Throwable> {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorReplies.class);

    private final Provider<ContainerRequest> request;

    @Inject
    public ErrorReplies(Provider<ContainerRequest> request) {
        this.request = request;
    }

    @Override
    public Response toResponse(Throwable failure) {
        ApiException refusal = asRefusal(failure);
        Response.ResponseBuilder reply = Response.status(refusal.status())
                .type(MediaType.APPLICATION_JSON_TYPE)
                .entity(body(refusal, request.get().getPath(true).replaceFirst("/$", "")));
        if (refusal.status() == HttpStatus.SERVICE_UNAVAILABLE_503
                || refusal.status() == HttpStatus.TOO_MANY_REQUESTS_429) {
            reply.header(HttpHeaders.RETRY_AFTER, refusal.retryAfterSeconds());
        }
        return reply.build();
    }

    /** Jersey has a mapper of its own for these, which is closer to their type and would win. */
    public static final class ForViolations implements ExceptionMapper<ConstraintViolationException> {
        private final ErrorReplies replies;

        @Inject
        public ForViolations(Provider<ContainerRequest> request) {
            replies = new ErrorReplies(request);
        }

        @Override
        public Response toResponse(ConstraintViolationException failure) {
            return replies.toResponse(failure);
        }
    }

    /** The status and the reason that a caller is given. A failure that is not the caller's is logged. */
    public static ApiException asRefusal(Throwable failure) {
        if (failure instanceof ApiException refusal) {
            return refusal;
        } else if (failure instanceof ReadRefusedException refusal) {
            String message = String.valueOf(refusal.getMessage());
            return refusal.reason() == ReadRefusedException.Reason.BUSY
                    ? ApiException.tooMany(message, Duration.ofSeconds(1))
                    : ApiException.badRequest(message);
        } else if (failure instanceof InvalidDefinitionException invalid) {
            return ApiException.invalid("Invalid request", invalid);
        } else if (failure instanceof JsonProcessingException json) {
            return ApiException.badRequest(describe(json));
        } else if (failure instanceof ConstraintViolationException invalid) {
            List<String> details = invalid.getConstraintViolations().stream()
                    .map(violation -> placeOf(violation.getPropertyPath().toString()) + " " + violation.getMessage())
                    .sorted()
                    .toList();
            return new ApiException(HttpStatus.BAD_REQUEST_400, "Invalid request", details);
        } else if (failure instanceof ParamException parameter) {
            return ApiException.badRequest(parameter.getParameterName() + " has an invalid value");
        } else if (failure instanceof WebApplicationException web) {
            return new ApiException(web.getResponse().getStatus(), String.valueOf(web.getMessage()));
        } else if (isDatabaseAway(failure)) {
            return ApiException.unavailable("The database is unavailable");
        } else if (WriteCheck.isStorageFailure(failure)) {
            return ApiException.unavailable("The database takes no writes at the moment");
        } else if (failure instanceof DamagedFileException) {
            LOG.error("A request failed: {}", failure.getMessage());
            return ApiException.unavailable(String.valueOf(failure.getMessage()));
        } else if (failure instanceof TooCostlyException) {
            return ApiException.badRequest(String.valueOf(failure.getMessage()));
        } else if (failure instanceof IOException
                || failure instanceof UncheckedIOException
                || failure instanceof KafkaException) {
            LOG.warn("A request failed: {}", Failures.describe(failure));
            return ApiException.unavailable("A backend is unavailable; the service's log says why");
        }
        String id = Long.toHexString(ThreadLocalRandom.current().nextLong());
        LOG.error("A request failed with id {}", id, failure);
        return new ApiException(
                HttpStatus.INTERNAL_SERVER_ERROR_500, "Internal error " + id + "; see the service's log");
    }

    private static boolean isDatabaseAway(Throwable failure) {
        return failure instanceof ConnectionException
                || (failure.getCause() instanceof SQLException cause
                        && String.valueOf(cause.getSQLState()).matches("(08|57P).*"));
    }

    /** Bean validation starts a path with the Java method and its parameter, which mean nothing to a client. */
    private static String placeOf(String propertyPath) {
        String[] parts = propertyPath.split("\\.", 3);
        return parts.length == 3 ? parts[2] : "The body";
    }

    private static String describe(JsonProcessingException failure) {
        if (failure.getCause() instanceof ApiException refusal) {
            return String.valueOf(refusal.getMessage());
        }
        if (failure instanceof JsonMappingException mapping
                && !(failure.getCause() instanceof JsonProcessingException)) {
            String place = Failures.placeOf(mapping);
            return (place.isEmpty() ? "The body" : place) + " has the wrong type or value";
        }
        String where = failure.getLocation() == null
                ? ""
                : " at line " + failure.getLocation().getLineNr() + ", column "
                        + failure.getLocation().getColumnNr();
        return "Invalid JSON" + where + ": " + JsonErrors.reason(failure);
    }

    private static Object body(ApiException refusal, String path) {
        int status = refusal.status();
        String message = String.valueOf(refusal.getMessage());
        if (path.equals("api/v2/logs")) {
            return Map.of(
                    "errors",
                    List.of(Map.of(
                            "status",
                            Integer.toString(status),
                            "title",
                            HttpStatus.getMessage(status),
                            "detail",
                            message)));
        }
        if (path.startsWith("v1/")) {
            return Map.of("code", status, "message", message);
        }
        if (path.startsWith("api/v1/logs/config")
                && status != HttpStatus.FORBIDDEN_403
                && status != HttpStatus.TOO_MANY_REQUESTS_429) {
            String code = status == HttpStatus.BAD_REQUEST_400
                    ? "InvalidArgument"
                    : HttpStatus.getMessage(status).replace(" ", "");
            List<Detail> details = refusal.details().stream()
                    .map(detail -> new Detail(code, detail, List.of()))
                    .toList();
            return Map.of("error", new Detail(code, message, details));
        }
        return Map.of("errors", refusal.details().isEmpty() ? List.of(message) : refusal.details());
    }

    private record Detail(
            String code,
            String message,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Detail> details) {}
}

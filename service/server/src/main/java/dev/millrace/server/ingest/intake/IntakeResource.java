package dev.millrace.server.ingest.intake;

import dev.millrace.connectors.http.BodyReader;
import dev.millrace.connectors.http.Pieces;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.connectors.http.RequestHead;
import dev.millrace.connectors.kafka.IntakeRecord;
import dev.millrace.connectors.otlp.Encoding;
import dev.millrace.connectors.otlp.Export;
import dev.millrace.connectors.otlp.Signal;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Framing;
import dev.millrace.runtime.MalformedJsonException;
import dev.millrace.server.identity.access.ApiKeyOnly;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.http.RequestHeads;
import io.dropwizard.auth.Auth;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;
import org.glassfish.jersey.server.ContainerRequest;

/** Datadog's intake. It answers only once Kafka has the request. */
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
public final class IntakeResource {
    private final Intake intake;
    private final OtlpIntake otlp;

    public IntakeResource(Intake intake, OtlpIntake otlp) {
        this.intake = intake;
        this.otlp = otlp;
    }

    @POST
    @Path("api/v2/logs")
    @ApiKeyOnly(withoutKey = HttpStatus.UNAUTHORIZED_401)
    public Response submit(@Auth Caller caller, @Context ContainerRequest request) throws IOException {
        take(caller.organization(), request);
        return Response.accepted(Map.of()).build();
    }

    @POST
    @Path("v1/input")
    @ApiKeyOnly
    public Map<String, Object> submitV1(@Auth Caller caller, @Context ContainerRequest request) throws IOException {
        take(caller.organization(), request);
        return Map.of();
    }

    @POST
    @Path("v1/input/{api_key}")
    @ApiKeyOnly
    public Map<String, Object> submitV1WithKeyInPath(@Auth Caller caller, @Context ContainerRequest request)
            throws IOException {
        return submitV1(caller, request);
    }

    @POST
    @Path("v1/logs")
    @Produces(MediaType.WILDCARD)
    @ApiKeyOnly(withoutKey = HttpStatus.UNAUTHORIZED_401)
    public Response submitOtlp(@Auth Caller caller, @Context ContainerRequest request) throws IOException {
        String organization = caller.organization();
        RequestHead head = RequestHeads.of(request);
        String contentType = head.contentType();
        Reply reply;
        try (IntakeRequest open = intake.open(organization, head, request.getEntityStream())) {
            Encoding encoding = Encoding.require(contentType);
            Pieces body = open.body(new BodyReader.Limit(Export.USUAL_MAX_BYTES, ""));
            reply = otlp.take(organization, Export.read(Signal.LOGS, encoding, body, open), open);
        } catch (Refusal e) {
            reply = otlp.refusals().reply(contentType, e.status(), Failures.describe(e));
        } catch (ApiException e) {
            reply = otlp.refusals().reply(contentType, e.status(), Failures.describe(e));
        }
        Response.ResponseBuilder response = Response.status(reply.status()).type(reply.contentType());
        reply.headers().forEach(response::header);
        return response.entity(reply.body()).build();
    }

    @GET
    @Path("api/v1/validate")
    @ApiKeyOnly
    public Map<String, Boolean> validate() {
        return Map.of("valid", true);
    }

    private void take(String organization, ContainerRequest request) throws IOException {
        RequestHead head = RequestHeads.of(request);
        int limit = intake.bodyLimit(organization);
        try (IntakeRequest open = intake.open(organization, head, request.getEntityStream())) {
            byte[] bytes = open.body(new BodyReader.Limit(limit, "limits.intake_request_bytes"))
                    .takeBytes();
            RawLog body = new RawLog(bytes, 0, bytes.length, Intake.shipperOf(head), System.currentTimeMillis());
            String contentType = head.contentType();
            intake.submission(organization, head::parameter, open)
                    .send(body, kindOf(body, contentType), !contentType.contains("ndjson"));
        } catch (Refusal e) {
            throw new ApiException(e.status(), Failures.describe(e));
        }
    }

    /** Text is text and JSON must be valid. Under any other label, such as curl's default, the body decides. */
    private static IntakeRecord.Kind kindOf(RawLog body, String contentType) {
        if (contentType.contains("ndjson") || contentType.startsWith("text/")) {
            return IntakeRecord.Kind.LINES;
        }
        if (!contentType.contains("json")) {
            return Framing.isJsonLogs(body) ? IntakeRecord.Kind.JSON : IntakeRecord.Kind.LINES;
        }
        try {
            Framing.JSON.split(body).forEachRemaining(log -> {});
        } catch (MalformedJsonException e) {
            throw ApiException.badRequest(String.valueOf(e.getMessage()));
        }
        return IntakeRecord.Kind.JSON;
    }
}

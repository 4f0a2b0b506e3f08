package dev.millrace.server.ingest.intake;

import dev.millrace.connectors.http.BodyReader;
import dev.millrace.connectors.http.Pieces;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.connectors.kafka.IntakeRecord;
import dev.millrace.connectors.otlp.Encoding;
import dev.millrace.connectors.otlp.Export;
import dev.millrace.connectors.otlp.Signal;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.event.SendingOption;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Framing;
import dev.millrace.runtime.Joins;
import dev.millrace.runtime.MalformedJsonException;
import dev.millrace.server.identity.access.ApiKeyOnly;
import dev.millrace.server.identity.access.Caller;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.integrations.IntakeJoining;
import io.dropwizard.auth.Auth;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpStatus;
import org.glassfish.jersey.server.ContainerRequest;
import org.jspecify.annotations.Nullable;

/** Datadog's intake. It answers only once Kafka has the request. */
@Path("/")
@Produces(MediaType.APPLICATION_JSON)
public final class IntakeResource {
    // Half of the default server.maxThreads.
    private static final int MAX_WAITING_FOR_SENDERS = 128;

    private final RuleBook rules;
    private final IntakeGate gate;
    private final OtlpIntake otlp;
    private final WaitingThreads senders = new WaitingThreads(MAX_WAITING_FOR_SENDERS);

    public IntakeResource(RuleBook rules, IntakeGate gate, OtlpIntake otlp) {
        this.otlp = otlp;
        this.rules = rules;
        this.gate = gate;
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
        String contentType = header(request, HttpHeaders.CONTENT_TYPE);
        Reply reply;
        try (IntakeRequest intake = new IntakeRequest(organization, request, senders)) {
            Encoding encoding = Encoding.require(contentType);
            Pieces body = intake.body(new BodyReader.Limit(Export.USUAL_MAX_BYTES, ""));
            reply = otlp.take(organization, Export.read(Signal.LOGS, encoding, body, intake), intake);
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
        int limit = IntakeGate.bodyLimit(rules.current(organization));
        try (IntakeRequest intake = new IntakeRequest(organization, request, senders)) {
            byte[] bytes = intake.body(new BodyReader.Limit(limit, "limits.intake_request_bytes"))
                    .takeBytes();
            MultivaluedMap<String, String> query = request.getUriInfo().getQueryParameters();
            RawLog body = new RawLog(bytes, 0, bytes.length, shipper(query), System.currentTimeMillis());
            IntakeRecord record = recordOf(
                    body,
                    header(request, HttpHeaders.CONTENT_TYPE),
                    () -> IntakeJoining.joins(body, query, rules.current(organization)));
            // The Agent's probe, {}, holds no log.
            if (record.logs().hasNext()) {
                gate.new Passage(organization).send(record);
            }
        } catch (Refusal e) {
            throw new ApiException(e.status(), Failures.describe(e));
        }
    }

    /** Text is text and JSON must be valid. Under any other label, such as curl's default, the body decides. */
    private static IntakeRecord recordOf(RawLog body, String contentType, Supplier<Joins> joins) {
        if (contentType.contains("logplex") || contentType.contains("ndjson")) {
            return new IntakeRecord(body, IntakeRecord.Kind.LINES);
        }
        if (contentType.startsWith("text/")) {
            return new IntakeRecord(body, IntakeRecord.Kind.LINES, joins.get());
        }
        if (!contentType.contains("json")) {
            return Framing.isJsonLogs(body)
                    ? new IntakeRecord(body, IntakeRecord.Kind.JSON)
                    : new IntakeRecord(body, IntakeRecord.Kind.LINES, joins.get());
        }
        IntakeRecord record = new IntakeRecord(body, IntakeRecord.Kind.JSON);
        try {
            record.logs().forEachRemaining(log -> {});
        } catch (MalformedJsonException e) {
            throw ApiException.badRequest(String.valueOf(e.getMessage()));
        }
        return record;
    }

    private static RawLog.Shipper shipper(MultivaluedMap<String, String> query) {
        List<String> tags = query.getOrDefault("ddtags", List.of()).stream()
                .flatMap(list -> Arrays.stream(list.split(",")))
                .map(String::strip)
                .filter(tag -> !tag.isEmpty())
                .toList();
        return new RawLog.Shipper(
                        first(query, "ddsource"), first(query, "service"), first(query, "hostname", "host"), tags)
                .asking(options(query));
    }

    private static Set<SendingOption> options(MultivaluedMap<String, String> query) {
        Set<SendingOption> options = EnumSet.noneOf(SendingOption.class);
        for (SendingOption option : SendingOption.values()) {
            String flag = query.getFirst(option.label());
            if ("true".equals(flag)) {
                options.add(option);
            } else if (flag != null && !flag.equals("false")) {
                throw ApiException.badRequest(option.label() + " must be true or false");
            }
        }
        return options;
    }

    private static @Nullable String first(MultivaluedMap<String, String> query, String... names) {
        return Arrays.stream(names)
                .flatMap(name -> query.getOrDefault(name, List.of()).stream())
                .filter(value -> !value.isBlank())
                .findFirst()
                .orElse(null);
    }

    private static String header(ContainerRequest request, String name) {
        return Objects.requireNonNullElse(request.getHeaderString(name), "")
                .strip()
                .toLowerCase(Locale.ROOT);
    }
}

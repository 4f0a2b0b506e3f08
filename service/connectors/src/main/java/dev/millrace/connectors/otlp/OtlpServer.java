package dev.millrace.connectors.otlp;

import com.google.protobuf.Message;
import dev.millrace.connectors.http.Call;
import dev.millrace.connectors.http.EmbeddedServer;
import dev.millrace.connectors.http.Endpoint;
import dev.millrace.connectors.http.Pieces;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.connectors.http.RequestHead;
import dev.millrace.connectors.http.ServerSettings;
import io.grpc.health.v1.HealthCheckResponse;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** OTLP on one port, over gRPC and over HTTP with protobuf or JSON. */
public final class OtlpServer {
    private static final List<String> POST = List.of("POST");

    private final EmbeddedServer server;
    private final Refusals refusals;

    /** What takes one signal's requests. */
    public interface Receiver {
        /** May refuse by the headers alone, before the body is read. */
        default void admit(UnaryOperator<@Nullable String> headers) throws Refusal {}

        /** See {@link Endpoint#ownerOf}. */
        default @Nullable String ownerOf(UnaryOperator<@Nullable String> headers) throws Refusal {
            return null;
        }

        /** The future is cancelled if the call runs out of time. */
        CompletableFuture<Reply> receive(Export export, Call call) throws IOException;
    }

    public OtlpServer(String name, ServerSettings settings, Refusals refusals) {
        this.refusals = refusals;
        server = new EmbeddedServer(name, settings)
                .withHttp2()
                .refusing((head, status, reason) -> refusals.reply(head.header("Content-Type"), status, reason));
        if (settings.health() != ServerSettings.Health.OFF) {
            Message serving = HealthCheckResponse.newBuilder()
                    .setStatus(HealthCheckResponse.ServingStatus.SERVING)
                    .build();
            server.route(
                    "/grpc.health.v1.Health/Check",
                    POST,
                    call -> CompletableFuture.completedFuture(Grpc.success(serving)));
        }
    }

    /** Serves the signal at its standard paths, and at these. */
    public OtlpServer serve(Signal signal, List<String> morePaths, Receiver receiver) {
        Endpoint endpoint = new Endpoint() {
            @Override
            public void admit(RequestHead head) throws Refusal {
                receiver.admit(head.headers());
                Encoding.require(head.header("Content-Type"));
            }

            @Override
            public @Nullable String ownerOf(UnaryOperator<@Nullable String> headers) throws Refusal {
                return receiver.ownerOf(headers);
            }

            @Override
            public CompletableFuture<Reply> handle(Call call) throws IOException {
                Encoding encoding = Encoding.require(call.header("Content-Type"));
                Pieces message = encoding == Encoding.GRPC ? Grpc.message(call) : call.content();
                CompletableFuture<Reply> reply = receiver.receive(Export.read(signal, encoding, message, call), call);
                reply.thenRun(refusals::accepted);
                return reply;
            }
        };
        Stream.concat(signal.standardPaths().stream(), morePaths.stream())
                .forEach(path -> server.route(path, POST, endpoint));
        return this;
    }

    public void reflect(Collection<Signal> signals) {
        GrpcReflection reflection = new GrpcReflection(signals);
        GrpcReflection.PATHS.forEach(path -> server.stream(path, reflection));
    }

    public EmbeddedServer http() {
        return server;
    }
}

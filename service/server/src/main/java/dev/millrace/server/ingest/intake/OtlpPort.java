package dev.millrace.server.ingest.intake;

import dev.millrace.connectors.http.BindAddress;
import dev.millrace.connectors.http.Call;
import dev.millrace.connectors.http.EmbeddedServer;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.connectors.http.ServerSettings;
import dev.millrace.connectors.http.Tls;
import dev.millrace.connectors.otlp.Export;
import dev.millrace.connectors.otlp.OtlpServer;
import dev.millrace.connectors.otlp.Signal;
import dev.millrace.connectors.shippers.ShipperKeys;
import dev.millrace.server.identity.access.Credentials;
import dev.millrace.server.platform.config.ConfigurationFault;
import dev.millrace.server.platform.config.OtlpSettings;
import dev.millrace.server.platform.config.Variables;
import io.dropwizard.lifecycle.Managed;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The service's gRPC port, which takes OTLP logs with an API key. */
public final class OtlpPort implements Managed, OtlpServer.Receiver {
    private static final Logger LOG = LoggerFactory.getLogger(OtlpPort.class);

    private final OtlpIntake intake;
    private final Credentials credentials;
    private final EmbeddedServer server;
    private final boolean chosen;

    public OtlpPort(OtlpSettings settings, Variables variables, OtlpIntake intake, Credentials credentials) {
        this.intake = intake;
        this.credentials = credentials;
        Tls tls = settings.certificateFile() == null || settings.keyFile() == null
                ? null
                : Tls.ofPem(settings.certificateFile(), settings.keyFile(), null);
        chosen = settings.port() != OtlpSettings.USUAL_PORT
                || tls != null
                || variables.get(Variables.OTLP_PORT).isPresent();
        server = new OtlpServer(
                        "otlp",
                        ServerSettings.of(new BindAddress(settings.host()), settings.port(), tls, null)
                                .with(ServerSettings.Limits.DEFAULT.with(
                                        IntakeRequest.TIME_LIMIT, Export.USUAL_MAX_BYTES)),
                        intake.refusals())
                .serve(Signal.LOGS, List.of(), this)
                .http();
    }

    /** A Collector or a flow on this machine often has the usual port, which is no reason not to start. */
    @Override
    public void start() {
        try {
            server.start();
        } catch (IOException e) {
            String fault = "OTLP " + e.getMessage() + ". Set " + Variables.OTLP_PORT + " to use another port.";
            if (chosen) {
                throw new ConfigurationFault(fault);
            }
            LOG.warn(fault);
        }
    }

    @Override
    public void stop() {
        server.close();
    }

    @Override
    public void admit(UnaryOperator<@Nullable String> headers) throws Refusal {
        ownerOf(headers);
    }

    @Override
    public String ownerOf(UnaryOperator<@Nullable String> headers) throws Refusal {
        return organization(ShipperKeys.inHeaders(headers).orElse(null));
    }

    @Override
    public CompletableFuture<Reply> receive(Export export, Call call) throws IOException {
        return CompletableFuture.completedFuture(intake.take(ownerOf(call::header), export, call));
    }

    private String organization(@Nullable String key) throws Refusal {
        if (key == null) {
            throw new Refusal(HttpStatus.UNAUTHORIZED_401, "An API key is needed, in the header dd-api-key");
        }
        return credentials
                .ofApiKey(key)
                .orElseThrow(() -> new Refusal(HttpStatus.FORBIDDEN_403, "Forbidden"))
                .organization();
    }
}

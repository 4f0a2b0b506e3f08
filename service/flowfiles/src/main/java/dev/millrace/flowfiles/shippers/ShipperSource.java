package dev.millrace.flowfiles.shippers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import dev.millrace.connectors.http.BodyReader;
import dev.millrace.connectors.http.Call;
import dev.millrace.connectors.http.EmbeddedServer;
import dev.millrace.connectors.http.Endpoint;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.connectors.http.RequestHead;
import dev.millrace.connectors.http.ServerSettings;
import dev.millrace.connectors.shippers.HttpProtocol;
import dev.millrace.connectors.shippers.RequestBody;
import dev.millrace.connectors.shippers.ShippedLogs;
import dev.millrace.connectors.shippers.ShipperKeys;
import dev.millrace.flowfiles.codec.Decoded;
import dev.millrace.flowfiles.http.RequestSource;
import dev.millrace.flowfiles.http.ServerOptions;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.plugin.DeadLetters;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A source for one of the shippers' HTTP protocols. It answers once a request's events are acknowledged. */
final class ShipperSource extends RequestSource implements Endpoint {
    private static final Logger LOG = LoggerFactory.getLogger(ShipperSource.class);

    private final PluginContext context;
    private final HttpProtocol protocol;
    private final BodyReader.Limit limit;
    private final @Nullable String token;
    private final EmbeddedServer server;

    ShipperSource(Options options, PluginContext context, int usualPort, HttpProtocol protocol) {
        super(context.flow());
        this.context = context;
        this.protocol = protocol;
        ServerSettings settings = ServerOptions.read(options, context, usualPort, HttpProtocol.LARGEST_REQUEST);
        limit = settings.limits().body();
        token = options.optionalText("token");
        options.notBoth("token", "authentication");
        server = new EmbeddedServer(context.flow(), settings).refusing(protocol::refusal);
    }

    @Override
    protected EmbeddedServer server() {
        return server;
    }

    @Override
    public void open() throws IOException {
        LongAdder received = context.counter("requestsReceived");
        server.otherwise(this).onReply(status -> received.increment()).start();
        LOG.info("{} listens on port {}", context.flow(), port());
    }

    @Override
    public void admit(RequestHead head) throws Refusal {
        if (!protocol.serves(head)) {
            throw new Refusal(HttpStatus.NOT_FOUND_404, "There is nothing at this path");
        }
        // A probe needs no token, unless it has a body that would take memory.
        boolean hasBody = head.header("Transfer-Encoding") != null
                || !"0".equals(Objects.requireNonNullElse(head.header("Content-Length"), "0"));
        if (hasBody || protocol.probe(head) == null) {
            requireToken(head);
        }
    }

    @Override
    public CompletableFuture<Reply> handle(Call call) throws IOException {
        RequestHead head = call.head();
        Reply probed = protocol.probe(head);
        if (probed != null) {
            return CompletableFuture.completedFuture(probed);
        }
        List<Event> events = new ArrayList<>();
        List<DeadLetters.Letter> letters = new ArrayList<>();
        ShippedLogs logs = new ShippedLogs(RawLog.Shipper.UNKNOWN, limit.bytes(), call, (body, framing) -> {
            Decoded decoded =
                    ShippedEvents.read(framing.split(body), context.clock().millis(), call);
            events.addAll(decoded.events());
            letters.addAll(decoded.malformed());
        });
        Reply success = protocol.decode(head, new RequestBody(call.content().takeBytes(), limit, call), logs);
        logs.flush();
        context.deadLetters().keep(letters);
        return answer(Lists.partition(events, capacity()), success);
    }

    private void requireToken(RequestHead head) throws Refusal {
        if (token == null) {
            return;
        }
        String given =
                ShipperKeys.find(head).orElseThrow(() -> new Refusal(HttpStatus.UNAUTHORIZED_401, "A token is needed"));
        if (!MessageDigest.isEqual(given.getBytes(UTF_8), token.getBytes(UTF_8))) {
            throw new Refusal(HttpStatus.FORBIDDEN_403, "The token is not valid");
        }
    }
}

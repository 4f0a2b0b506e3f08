package dev.millrace.connectors.forwarding;

import dev.millrace.connectors.outbound.AddressGuard;
import dev.millrace.connectors.outbound.GuardedHttp;
import dev.millrace.connectors.outbound.GuardedHttp.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** Any endpoint that takes a JSON array of logs. */
public final class JsonArrayTarget extends HttpTarget {
    private static final int UNPROCESSABLE = 422;

    public JsonArrayTarget(AddressGuard guard, URI endpoint, Map<String, String> headers) {
        super(new GuardedHttp(guard, endpoint, headers), "application/json");
    }

    @Override
    void write(List<ForwardedLog> logs, ByteArrayOutputStream body) {
        for (ForwardedLog log : logs) {
            body.write(body.size() == 0 ? '[' : ',');
            body.writeBytes(log.json());
        }
        body.write(']');
    }

    @Override
    List<List<ForwardedLog>> settle(List<ForwardedLog> logs, Reply reply, Receipts receipts) throws IOException {
        if (reply.status() == BAD_REQUEST || reply.status() == UNPROCESSABLE) {
            return halveOrRefuse(logs, reply, receipts);
        }
        if (!reply.isSuccess()) {
            throw new IOException(describe(reply));
        }
        logs.forEach(receipts::delivered);
        return List.of();
    }
}

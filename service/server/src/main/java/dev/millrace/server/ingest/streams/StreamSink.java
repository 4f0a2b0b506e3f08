package dev.millrace.server.ingest.streams;

import dev.millrace.logs.StreamId;
import dev.millrace.logs.StreamType;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.plugin.Organizations;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The sink {@code stream} of flow files, which feeds a stream of the organization that the flow is bound to. */
record StreamSink(PluginContext context, @Nullable StreamWriter streams, String organization, StreamId stream)
        implements Sink<Event> {
    static Sink<Event> create(Options options, PluginContext context) {
        options.required("type");
        StreamId stream = new StreamId(options.choice("type", StreamType.LOGS), options.text("name"));
        if (!stream.isLegal()) {
            options.problem("name", stream.nameRule());
        }
        StreamWriter streams = context.service(StreamWriter.class).orElse(null);
        String bound = context.organization();
        String organization = "";
        if (bound == null) {
            options.problem("name", "a stream belongs to an organization, so the flow needs the key organization");
        } else if (streams != null) {
            organization = streams.organizationOf(bound).orElse("");
            if (organization.isEmpty()) {
                options.problem("name", Organizations.unknown(bound));
            }
        }
        return new StreamSink(context, streams, organization, stream);
    }

    @Override
    public void open() throws IOException {
        if (streams == null) {
            throw new IOException("the sink stream works only inside the service; use server --flows or dev --flows");
        }
    }

    @Override
    public Delivery prepare(Batch<Event> batch) throws IOException {
        int days = Objects.requireNonNull(streams).retentionDays(organization, stream.type());
        List<StreamWriter.Entry> entries = batch.items().stream()
                .map(event -> TelemetryEntries.entry(stream.type(), context.document(event), event.receivedAt(), days))
                .toList();
        return Objects.requireNonNull(streams).into(organization, stream, entries, batch.redelivered());
    }
}

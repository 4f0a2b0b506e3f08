package dev.millrace.connectors.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.millrace.connectors.codec.InputCodec;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** A batch as the lines that a file or the terminal gets. */
final class Lines {
    private static final int USUAL_LINE_BYTES = 512;

    private Lines() {}

    static ByteArrayOutputStream of(Batch<Event> batch, PluginContext context) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(
                USUAL_LINE_BYTES * Math.min(batch.items().size(), 2000));
        try (JsonGenerator out = JsonWriter.generator(bytes)) {
            for (Event event : batch.items()) {
                Tree document = context.document(event);
                if (Event.TEXT.equals(event.type())
                        && document.size() == 1
                        && document.get(InputCodec.MESSAGE) instanceof String line) {
                    out.flush();
                    bytes.writeBytes(line.getBytes(UTF_8));
                } else {
                    JsonWriter.write(document, out);
                }
                out.writeRaw('\n');
            }
        }
        return bytes;
    }
}

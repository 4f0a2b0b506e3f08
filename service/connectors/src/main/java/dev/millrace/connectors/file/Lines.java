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
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;

/** A batch as the lines that a file or the terminal gets. */
final class Lines {
    private static final int MOST_SPARE_BYTES = 2 << 20;

    /** A new buffer for each batch would have to be zeroed and grown, in memory that no cache holds. */
    private static final Queue<ByteArrayOutputStream> SPARE = new ArrayBlockingQueue<>(4);

    private Lines() {}

    static ByteArrayOutputStream of(Batch<Event> batch, PluginContext context) throws IOException {
        ByteArrayOutputStream bytes = Objects.requireNonNullElseGet(SPARE.poll(), ByteArrayOutputStream::new);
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

    /** Takes back lines that are written, and that the caller will not look at again. */
    static void recycle(ByteArrayOutputStream lines) {
        if (lines.size() <= MOST_SPARE_BYTES) {
            lines.reset();
            SPARE.offer(lines);
        }
    }
}

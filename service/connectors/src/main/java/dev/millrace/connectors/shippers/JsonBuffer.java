package dev.millrace.connectors.shippers;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.millrace.connectors.http.Memory;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Holds one log's JSON at a time. Escapes can make that six times as long as its text, so it reserves as it grows. */
final class JsonBuffer extends OutputStream {
    private final Memory memory;
    private @Nullable JsonGenerator generator;
    private byte[] bytes = new byte[0];
    private int length;

    JsonBuffer(Memory memory) {
        this.memory = memory;
    }

    /** Replaces what it holds. */
    void write(Tree log) throws Refusal {
        length = 0;
        try {
            if (generator == null) {
                generator = JsonWriter.generator(this).setRootValueSeparator(null);
            }
            JsonWriter.write(log, generator);
            generator.flush();
        } catch (Refusal e) {
            throw e;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    byte[] bytes() {
        return bytes;
    }

    int length() {
        return length;
    }

    @Override
    public void write(int value) throws Refusal {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] more, int offset, int count) throws Refusal {
        if (length + count > bytes.length) {
            int capacity = Math.max(length + count, bytes.length + bytes.length / 2);
            memory.reserve(capacity - bytes.length);
            bytes = Arrays.copyOf(bytes, capacity);
        }
        System.arraycopy(more, offset, bytes, length, count);
        length += count;
    }
}

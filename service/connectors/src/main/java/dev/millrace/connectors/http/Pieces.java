package dev.millrace.connectors.http;

import dev.millrace.runtime.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * A body in small arrays. It is never copied to grow, so a large one takes no more memory than its bytes, and a slow
 * sender or a false length holds little.
 */
public final class Pieces {
    private static final int SMALLEST = 4 * 1024;
    private static final int LARGEST = 256 * 1024;

    private final Deque<ByteBuffer> pieces = new ArrayDeque<>();
    private final Memory memory;
    private int size;

    public Pieces(Memory memory) {
        this.memory = memory;
    }

    public int size() {
        return size;
    }

    void add(ByteBuffer bytes) throws Refusal {
        while (bytes.hasRemaining()) {
            ByteBuffer last = withRoom();
            int count = Math.min(bytes.remaining(), last.capacity() - last.limit());
            bytes.get(last.array(), last.limit(), count);
            grow(last, count);
        }
    }

    /** Adds all of a stream. Returns false, and stops reading, as soon as the size is over the limit. */
    public boolean addAll(InputStream in, int limit) throws IOException {
        while (size <= limit) {
            ByteBuffer last = withRoom();
            int count = in.read(last.array(), last.limit(), last.capacity() - last.limit());
            if (count < 0) {
                return true;
            }
            grow(last, count);
        }
        return false;
    }

    /** The bytes in order, without copying them. */
    public List<ByteBuffer> buffers() {
        return pieces.stream().map(ByteBuffer::duplicate).toList();
    }

    /** Moves the bytes into one array. */
    public byte[] takeBytes() throws IOException {
        memory.reserve(size);
        byte[] bytes = new byte[size];
        drain().readNBytes(bytes, 0, bytes.length);
        return bytes;
    }

    /** A stream that takes the bytes out as they are read, and gives their memory back. */
    public InputStream drain() {
        return new BulkInputStream() {
            @Override
            public int read(byte[] buffer, int offset, int length) throws Refusal {
                if (size == 0 || length == 0) {
                    return length == 0 ? 0 : -1;
                }
                ByteBuffer first = pieces.getFirst();
                int count = Math.min(length, first.remaining());
                first.get(buffer, offset, count);
                size -= count;
                if (!first.hasRemaining()) {
                    memory.reserve(-pieces.removeFirst().capacity());
                }
                return count;
            }

            @Override
            public int available() {
                return size;
            }
        };
    }

    private ByteBuffer withRoom() throws Refusal {
        ByteBuffer last = pieces.peekLast();
        if (last == null || last.limit() == last.capacity()) {
            int capacity = Math.max(SMALLEST, Math.min(LARGEST, size));
            memory.reserve(capacity);
            last = ByteBuffer.allocate(capacity).limit(0);
            pieces.add(last);
        }
        return last;
    }

    private void grow(ByteBuffer last, int count) {
        last.limit(last.limit() + count);
        size += count;
    }
}

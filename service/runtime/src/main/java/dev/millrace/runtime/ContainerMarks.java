package dev.millrace.runtime;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.millrace.rules.event.RawLog;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Searches bytes for a CRI header or a JSON key that names a container. Every request passes here, so it looks only at
 * every seventh position: each mark has ten bytes or more, and so wholly covers the four bytes at one of those.
 */
final class ContainerMarks {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int STRIDE = 7;
    private static final int HASH_BITS = 16;

    private static final List<byte[]> MARKS = Stream.of(
                    Stream.of(" stdout F ", " stdout P ", " stderr F ", " stderr P "),
                    Stream.of("\"stream\":\"std", "\"stream\": \"std", "\"stream\" : "),
                    Stream.of("\"k8s.pod.n", "\"k8s.pod.u", "\"k8s.container", "\"pod\":{\"name", "\"pod\": {\"name"),
                    Stream.of("\"kubernetes", "\"container", "\"container_id", "\"container_name")
                            .flatMap(key -> Stream.of(key + "\":", key + "\" ", key + ".")))
            .flatMap(marks -> marks)
            .map(mark -> mark.getBytes(US_ASCII))
            .toList();

    /** A bit for the hash of each four bytes that a mark has at its first seven positions. */
    private static final long[] PIECES = new long[(1 << HASH_BITS) / Long.SIZE];

    static {
        for (byte[] mark : MARKS) {
            for (int at = 0; at < STRIDE; at++) {
                int hash = hash(mark, at);
                PIECES[hash >>> 6] |= 1L << hash;
            }
        }
    }

    private ContainerMarks() {}

    static boolean anyIn(RawLog body) {
        byte[] bytes = body.bytes();
        int end = body.offset() + body.length();
        for (int at = body.offset(); at <= end - Integer.BYTES; at += STRIDE) {
            if (isPiece(bytes, at) && beginsShortlyBefore(at, body)) {
                return true;
            }
        }
        return false;
    }

    private static boolean beginsShortlyBefore(int position, RawLog body) {
        byte[] bytes = body.bytes();
        int end = body.offset() + body.length();
        for (int at = Math.max(body.offset(), position - STRIDE + 1); at <= position; at++) {
            // An escaped quote belongs to the JSON inside a message.
            if (!isPiece(bytes, at) || (at > body.offset() && bytes[at - 1] == '\\')) {
                continue;
            }
            for (byte[] mark : MARKS) {
                if (mark[0] == bytes[at]
                        && mark[1] == bytes[at + 1]
                        && Arrays.equals(bytes, at, Math.min(end, at + mark.length), mark, 0, mark.length)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isPiece(byte[] bytes, int at) {
        int hash = hash(bytes, at);
        return (PIECES[hash >>> 6] >>> hash & 1) != 0;
    }

    private static int hash(byte[] bytes, int at) {
        return ((int) INTS.get(bytes, at) * 0x9E3779B1) >>> (Integer.SIZE - HASH_BITS);
    }
}

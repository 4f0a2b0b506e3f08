package dev.millrace.connectors.shippers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.grok.value.Tree;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** Reads Loki's push request from protobuf in one snappy block. Its few fields need no generated classes. */
final class LokiProtobuf {
    private static final int FIRST_FIELD = 1 << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;
    private static final int SECOND_FIELD = 2 << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;
    private static final int THIRD_FIELD = 3 << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;
    private static final int SECONDS = 1 << 3 | WireFormat.WIRETYPE_VARINT;
    private static final int NANOS = 2 << 3 | WireFormat.WIRETYPE_VARINT;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private LokiProtobuf() {}

    static void read(RequestBody body, LokiStreams streams) throws IOException {
        byte[] message = inflate(body);
        try {
            CodedInputStream request = CodedInputStream.newInstance(message);
            while (seek(request, FIRST_FIELD)) {
                int length = request.readRawVarint32();
                int from = request.getTotalBytesRead();
                request.skipRawBytes(length);
                // Protobuf lets the labels stand after the entries, so the stream is read twice.
                CodedInputStream labels = CodedInputStream.newInstance(message, from, length);
                streams.begin(LokiLabelText.parse(seek(labels, FIRST_FIELD) ? readLabels(labels) : ""));
                CodedInputStream entries = CodedInputStream.newInstance(message, from, length);
                while (seek(entries, SECOND_FIELD)) {
                    int size = entries.readRawVarint32();
                    if (size > JsonBody.LONGEST_TEXT) {
                        int start = from + entries.getTotalBytesRead();
                        entries.skipRawBytes(size);
                        streams.tooLarge(message, start, start + size);
                    } else {
                        readEntry(entries, size, streams);
                    }
                }
            }
        } catch (InvalidProtocolBufferException e) {
            throw Replies.badRequest("The body is not a push request in protobuf: it is damaged or cut off");
        }
    }

    /** A block says its size first, so one that is too large is refused without being inflated. */
    private static byte[] inflate(RequestBody body) throws IOException {
        byte[] packed = body.bytes();
        try {
            int size = Snappy.uncompressedLength(packed);
            body.limit().require(Integer.toUnsignedLong(size));
            body.memory().reserve(size + JsonBody.bytesToRead(size));
            return Snappy.uncompress(packed);
        } catch (Refusal e) {
            throw e;
        } catch (IOException e) {
            throw Replies.badRequest("The body is not a snappy block. JSON needs Content-Type: application/json");
        }
    }

    private static String readLabels(CodedInputStream in) throws IOException {
        int size = in.readRawVarint32();
        LokiStreams.requireFew(new Tree(), size);
        return new String(in.readRawBytes(size), UTF_8);
    }

    private static void readEntry(CodedInputStream in, int size, LokiStreams streams) throws IOException {
        Long time = null;
        String line = "";
        Tree metadata = new Tree();
        int outer = in.pushLimit(size);
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case FIRST_FIELD -> time = readTime(in);
                case SECOND_FIELD -> line = in.readString();
                case THIRD_FIELD -> readPair(in, metadata);
                default -> in.skipField(tag);
            }
        }
        in.popLimit(outer);
        streams.entry(time, line, metadata);
    }

    private static @Nullable Long readTime(CodedInputStream in) throws IOException {
        long nanos = 0;
        int outer = in.pushLimit(in.readRawVarint32());
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case SECONDS -> nanos += in.readInt64() * NANOS_PER_SECOND;
                case NANOS -> nanos += in.readInt32();
                default -> in.skipField(tag);
            }
        }
        in.popLimit(outer);
        return nanos > 0 ? nanos : null;
    }

    private static void readPair(CodedInputStream in, Tree metadata) throws IOException {
        String name = "";
        String value = "";
        int outer = in.pushLimit(in.readRawVarint32());
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            switch (tag) {
                case FIRST_FIELD -> name = in.readString();
                case SECOND_FIELD -> value = in.readString();
                default -> in.skipField(tag);
            }
        }
        in.popLimit(outer);
        LokiStreams.requireFew(metadata.put(name, value), 0);
    }

    /** Moves to the next field with this tag. Returns false if there is none. */
    private static boolean seek(CodedInputStream in, int wanted) throws IOException {
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            if (tag == wanted) {
                return true;
            }
            in.skipField(tag);
        }
        return false;
    }
}

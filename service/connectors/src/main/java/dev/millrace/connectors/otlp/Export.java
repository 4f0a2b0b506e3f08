package dev.millrace.connectors.otlp;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.UnsafeByteOperations;
import dev.millrace.connectors.http.Memory;
import dev.millrace.connectors.http.Pieces;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.Reply;
import dev.millrace.runtime.Failures;
import io.opentelemetry.proto.common.v1.InstrumentationScope;
import io.opentelemetry.proto.resource.v1.Resource;
import java.io.IOException;
import org.apache.commons.io.function.IORunnable;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * One OTLP request: resources, their scopes, and those scopes' logs, metrics or spans. It stays in bytes, and is parsed one
 * item at a time. So it takes little more memory than its size, and an item that cannot be read costs no other.
 */
public final class Export {
    /** The largest request, inflated. A Collector drops a batch that is refused for its size, so this is generous. */
    public static final int USUAL_MAX_BYTES = 64 << 20;

    // The messages for a resource's and for a scope's part of a request number their fields alike, in every signal.
    private static final int ORIGIN_FIELD = 1;
    private static final int LIST_FIELD = 2;

    // About what the heap needs for a part while it is parsed and converted.
    private static final int HEAP_PER_BYTE = 4;
    private static final int HEAP_PER_VALUE = 150;
    private static final int COUNTED_ABOVE_BYTES = 8 * 1024;
    private static final long MAX_HEAP_PER_PART = 40 << 20;
    private static final int MAX_REASON_LENGTH = 200;

    /** Is told of the parts of a request in order: a resource, one of its scopes, and that scope's items. */
    public interface Visitor {
        void resource(Resource resource, String schemaUrl) throws IOException;

        void scope(InstrumentationScope scope, String schemaUrl) throws IOException;

        void item(Message item) throws IOException;

        /** @param item as it was sent */
        void unreadable(ByteString item, String reason) throws IOException;
    }

    /** A resource's or a scope's part of the request. */
    private final class Group {
        private final Descriptor type;
        private final ByteString bytes;
        private @Nullable ByteString origin;
        private @Nullable ByteString schemaUrl;

        Group(FieldDescriptor field, ByteString bytes) throws IOException {
            this.type = field.getMessageType();
            this.bytes = bytes;
            syntax.split(type, bytes, (member, value) -> {
                if (member.getNumber() == ORIGIN_FIELD) {
                    origin = value;
                } else if (member.getNumber() != LIST_FIELD) {
                    schemaUrl = value;
                }
            });
        }

        void forEachListed(MessageSplitter.Values values) throws IOException {
            syntax.split(type, bytes, (field, value) -> {
                if (field.getNumber() == LIST_FIELD) {
                    values.accept(field, value);
                }
            });
        }

        int originBytes() {
            return origin == null ? 0 : origin.size();
        }

        long originHeap() {
            return origin == null
                    ? 0
                    : heapFor(type.findFieldByNumber(ORIGIN_FIELD).getMessageType(), origin);
        }

        Message origin(Message prototype) throws IOException {
            return origin == null ? prototype : parse(prototype, origin);
        }

        String schemaUrl() throws IOException {
            return schemaUrl == null ? "" : syntax.text(schemaUrl);
        }
    }

    private final Signal signal;
    private final Encoding encoding;
    private final MessageSplitter syntax;
    private final ByteString request;
    private long items;
    private long expandedBytes;
    private long workingHeap;

    private Export(Signal signal, Encoding encoding, ByteString request) {
        this.signal = signal;
        this.encoding = encoding;
        this.syntax = encoding.syntax();
        this.request = request;
    }

    /**
     * Checks that the bytes divide into items, and reserves the memory for parsing the largest.
     *
     * @param message without gRPC's frame
     * @throws Refusal if the bytes are no such request
     */
    public static Export read(Signal signal, Encoding encoding, Pieces message, Memory memory) throws IOException {
        ByteString request = ByteString.copyFrom(
                message.buffers().stream().map(UnsafeByteOperations::unsafeWrap).toList());
        Export export = new Export(signal, encoding, request);
        try {
            export.syntax.split(signal.request(), request, export::measureResource);
        } catch (InvalidProtocolBufferException e) {
            throw new Refusal(
                    HttpStatus.BAD_REQUEST_400, "Not an OTLP request for " + signal.word() + ": " + reasonOf(e));
        }
        memory.reserve(export.workingHeap);
        return export;
    }

    public Encoding encoding() {
        return encoding;
    }

    int bytes() {
        return request.size();
    }

    long items() {
        return items;
    }

    /** The size of the items if each had a copy of its resource and scope. */
    long expandedBytes() {
        return expandedBytes;
    }

    public void visit(Visitor visitor) throws IOException {
        syntax.split(signal.request(), request, (field, bytes) -> visitResource(new Group(field, bytes), visitor));
    }

    /**
     * @param rejected how many of its items are not taken, and never will be
     * @param why the reason for that, or a warning if there are none; empty for neither
     */
    public Reply success(long rejected, String why) {
        return encoding.reply(Reply.OK.status(), signal.response(rejected, why));
    }

    private void measureResource(FieldDescriptor resourceField, ByteString resourceBytes) throws IOException {
        Group resource = new Group(resourceField, resourceBytes);
        long resourceHeap = ifParsed(resource.originHeap());
        workingHeap = Math.max(workingHeap, resourceHeap);
        resource.forEachListed((scopeField, scopeBytes) -> {
            Group scope = new Group(scopeField, scopeBytes);
            long sharedHeap = resourceHeap + ifParsed(scope.originHeap());
            workingHeap = Math.max(workingHeap, sharedHeap);
            scope.forEachListed((field, item) -> {
                items++;
                expandedBytes += (long) resource.originBytes() + scope.originBytes() + item.size();
                workingHeap = Math.max(workingHeap, sharedHeap + ifParsed(heapFor(field.getMessageType(), item)));
            });
        });
    }

    private void visitResource(Group resource, Visitor visitor) throws IOException {
        String fault = faultOf(() ->
                visitor.resource((Resource) resource.origin(Resource.getDefaultInstance()), resource.schemaUrl()));
        resource.forEachListed((field, bytes) -> visitScope(new Group(field, bytes), fault, visitor));
    }

    private void visitScope(Group scope, @Nullable String resourceFault, Visitor visitor) throws IOException {
        String sharedFault = resourceFault != null
                ? resourceFault
                : faultOf(() -> visitor.scope(
                        (InstrumentationScope) scope.origin(InstrumentationScope.getDefaultInstance()),
                        scope.schemaUrl()));
        scope.forEachListed((field, item) -> {
            String fault = sharedFault != null ? sharedFault : faultOf(() -> visitor.item(parse(signal.item(), item)));
            if (fault != null) {
                visitor.unreadable(item, fault);
            }
        });
    }

    private static @Nullable String faultOf(IORunnable step) throws IOException {
        try {
            step.run();
            return null;
        } catch (InvalidProtocolBufferException e) {
            return reasonOf(e);
        }
    }

    private Message parse(Message prototype, ByteString part) throws IOException {
        if (heapFor(prototype.getDescriptorForType(), part) > MAX_HEAP_PER_PART) {
            throw new InvalidProtocolBufferException(
                    "A " + prototype.getDescriptorForType().getName() + " of " + part.size()
                            + " bytes would need more than " + (MAX_HEAP_PER_PART >> 20) + " MB to be read");
        }
        return syntax.parse(prototype, part);
    }

    /** Many tiny values take far more than their bytes. In a small part they cannot come to much. */
    private long heapFor(Descriptor type, ByteString part) {
        long values = part.size() > COUNTED_ABOVE_BYTES ? syntax.count(type, part) : 0;
        return (long) HEAP_PER_BYTE * part.size() + HEAP_PER_VALUE * values;
    }

    /** A part that would need too much is never parsed, so it needs nothing. */
    private static long ifParsed(long heap) {
        return heap > MAX_HEAP_PER_PART ? 0 : heap;
    }

    private static String reasonOf(InvalidProtocolBufferException failure) {
        String reason = Failures.describe(failure);
        return reason.substring(0, Math.min(reason.length(), MAX_REASON_LENGTH));
    }
}

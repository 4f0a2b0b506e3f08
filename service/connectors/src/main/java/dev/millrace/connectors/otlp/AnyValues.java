package dev.millrace.connectors.otlp;

import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Null;
import dev.millrace.grok.value.Tree;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** OpenTelemetry's values and times, as those of a {@link Tree}. */
final class AnyValues {
    private static final long NANOS = 1_000_000_000;

    private AnyValues() {}

    static Object of(AnyValue value) {
        return switch (value.getValueCase()) {
            case STRING_VALUE -> value.getStringValue();
            case BOOL_VALUE -> value.getBoolValue();
            case INT_VALUE -> value.getIntValue();
            case DOUBLE_VALUE -> number(value.getDoubleValue());
            case BYTES_VALUE ->
                Base64.getEncoder().encodeToString(value.getBytesValue().toByteArray());
            case KVLIST_VALUE -> tree(value.getKvlistValue().getValuesList());
            case ARRAY_VALUE -> {
                List<@Nullable Object> elements = new ArrayList<>();
                for (AnyValue each : value.getArrayValue().getValuesList()) {
                    Object element = of(each);
                    elements.add(element == Null.VALUE ? null : element);
                }
                yield elements;
            }
            default -> Null.VALUE;
        };
    }

    /** A list or a map becomes its JSON. */
    static Object scalar(AnyValue value) {
        Object read = of(value);
        return read instanceof Tree || read instanceof List ? JsonWriter.toText(read) : read;
    }

    static Tree tree(List<KeyValue> attributes) {
        Tree tree = new Tree();
        for (KeyValue attribute : attributes) {
            tree.put(attribute.getKey(), of(attribute.getValue()));
        }
        return tree;
    }

    /** JSON has no NaN or infinity. */
    static Object number(double number) {
        return Double.isFinite(number) ? (Object) number : Double.toString(number);
    }

    static String time(long unsignedNanos) {
        return Instant.ofEpochSecond(
                        Long.divideUnsigned(unsignedNanos, NANOS), Long.remainderUnsigned(unsignedNanos, NANOS))
                .toString();
    }

    static long unsigned(int number) {
        return Integer.toUnsignedLong(number);
    }
}

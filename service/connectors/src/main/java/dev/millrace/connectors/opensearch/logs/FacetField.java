package dev.millrace.connectors.opensearch.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.grok.value.Values;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The typed copy of an attribute. Each type of a path has a field of its own, so a change of type clashes with nothing.
 *
 * @param path keys joined by dots
 */
public record FacetField(String path, Type type) {
    private static final double EXACT_INTEGERS = 0x1p53;
    private static final double LONG_RANGE = 0x1p63;

    /** What a facet's values are read as. */
    public enum Type {
        STRING("keyword"),
        INTEGER("long"),
        DOUBLE("double");

        private final String mapped;

        Type(String mapped) {
            this.mapped = mapped;
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The key inside {@code facets}. It has no dots, which would make {@code a} both a value and an object. */
    String key() {
        return URLEncoder.encode(path, UTF_8).replace("*", "%2A").replace('.', '/') + "_" + type.label();
    }

    ObjectNode mapping() {
        ObjectNode mapping = JsonNodeFactory.instance.objectNode().put("type", type.mapped);
        return type == Type.STRING
                ? mapping.put("ignore_above", Terms.MAX_BYTES / 4)
                : mapping.put("ignore_malformed", true);
    }

    /** A scalar as this field's type, or null if it is no such thing. */
    @Nullable
    Object cast(Object value) {
        if (type == Type.STRING) {
            return value instanceof String ? value : Values.text(value);
        }
        if (value instanceof Long) {
            return value;
        }
        double number = Values.number(value);
        if (type == Type.DOUBLE) {
            return Double.isFinite(number) ? number : null;
        }
        if (Math.abs(number) < EXACT_INTEGERS) {
            return (long) number;
        }
        return Math.abs(number) < LONG_RANGE ? new BigDecimal(value.toString()).longValue() : null;
    }
}

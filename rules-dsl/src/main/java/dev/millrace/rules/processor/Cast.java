package dev.millrace.rules.processor;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.millrace.grok.value.Values;
import dev.millrace.rules.definition.Definition;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The {@code target_format} of a remapper. A value that cannot be cast stays as it is. */
public enum Cast {
    AUTO,
    STRING,
    INTEGER,
    DOUBLE;

    /** Whole numbers up to here are exact as doubles. */
    private static final double EXACT_BELOW = 0x1p53;

    static Cast read(Definition definition) {
        if (!definition.has("target_format")) {
            return AUTO;
        }
        String name = definition.choice("target_format", List.of("auto", "string", "integer", "double"));
        return name.isEmpty() ? AUTO : valueOf(name.toUpperCase(Locale.ROOT));
    }

    public Object apply(Object value) {
        return switch (this) {
            case AUTO -> value;
            case STRING -> Objects.requireNonNullElse(Values.text(value), value);
            case INTEGER -> value instanceof Long ? value : toInteger(value);
            case DOUBLE -> {
                double number = Values.number(value);
                yield Double.isFinite(number) ? (Object) number : value;
            }
        };
    }

    private static Object toInteger(Object value) {
        double number = Values.number(value);
        if (Math.abs(number) < EXACT_BELOW) {
            return (long) number;
        }
        if (!Double.isFinite(number)) {
            return value;
        }
        return Values.narrowed(
                NumberInput.parseBigDecimal(value.toString(), true).toBigInteger());
    }
}

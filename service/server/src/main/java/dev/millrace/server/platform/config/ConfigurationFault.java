package dev.millrace.server.platform.config;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import dev.millrace.runtime.Failures;
import io.dropwizard.configuration.ConfigurationException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A setting or variable that the service cannot start with. The message says which, and why. */
public final class ConfigurationFault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ConfigurationFault(String message) {
        super(message);
    }

    /** Where Jackson would speak of Java's classes, this names the setting and says what it needs. */
    public static ConfigurationFault of(ConfigurationException failure, String origin) {
        if (failure.getCause() instanceof JsonMappingException mapping) {
            String need = needOf(mapping);
            if (need != null) {
                return new ConfigurationFault(origin + ": " + Failures.placeOf(mapping) + ": " + need);
            }
        }
        return new ConfigurationFault(String.valueOf(failure.getMessage()).strip());
    }

    private static @Nullable String needOf(JsonMappingException failure) {
        if (failure instanceof ValueInstantiationException && !failure.getPath().isEmpty()) {
            return Failures.describe(failure);
        }
        Class<?> wanted = failure instanceof MismatchedInputException mismatch ? mismatch.getTargetType() : null;
        if (wanted != null && wanted.isEnum()) {
            return "must be one of "
                    + Arrays.toString(wanted.getEnumConstants()).toLowerCase(Locale.ROOT);
        }
        return wanted != null && Collection.class.isAssignableFrom(wanted) ? "must be a list, such as [a, b]" : null;
    }
}

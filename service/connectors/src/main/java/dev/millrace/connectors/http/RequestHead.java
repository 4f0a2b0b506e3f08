package dev.millrace.connectors.http;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A request without its body, whichever server it came to.
 *
 * @param headers gives the first value of a name in any letter case
 * @param parameters gives the values of a name in the query
 */
public record RequestHead(
        String method,
        String path,
        UnaryOperator<@Nullable String> headers,
        Function<String, List<String>> parameters) {

    public @Nullable String header(String name) {
        return headers.apply(name);
    }

    /** The first value in the query that is not blank, under the first of these names that has one. */
    public @Nullable String query(String... names) {
        for (String name : names) {
            for (String value : parameters.apply(name)) {
                if (!value.isBlank()) {
                    return value;
                }
            }
        }
        return null;
    }

    /** The first value in the query, even if it is blank. */
    public @Nullable String parameter(String name) {
        return parameters.apply(name).stream().findFirst().orElse(null);
    }

    /** In lower case, and empty if there is none. */
    public String contentType() {
        return Objects.requireNonNullElse(header("Content-Type"), "").strip().toLowerCase(Locale.ROOT);
    }

    public boolean isPost() {
        return method.equals("POST");
    }

    /** Whether the path is this one, or one below it. */
    public boolean isUnder(String parent) {
        return path.startsWith(parent) && (path.length() == parent.length() || path.charAt(parent.length()) == '/');
    }
}

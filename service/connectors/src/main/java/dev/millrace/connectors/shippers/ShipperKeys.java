package dev.millrace.connectors.shippers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.http.RequestHead;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the API key in a shipper's request, wherever its protocol has a place for one. */
public final class ShipperKeys {
    public static final String HEADER = "DD-API-KEY";

    private static final String KEY_IN_PATH = "/v1/input/";

    private ShipperKeys() {}

    /** {@code Authorization} comes last, since it may be meant for a proxy in front. */
    public static Optional<String> find(RequestHead head) {
        return inOwnPlaces(head).or(() -> inAuthorization(head.headers()));
    }

    /** Anywhere but in {@code Authorization}. */
    public static Optional<String> inOwnPlaces(RequestHead head) {
        String path = head.path();
        return firstOf(
                        head.header(HEADER),
                        path.startsWith(KEY_IN_PATH)
                                ? path.substring(KEY_IN_PATH.length()).replace("/", "")
                                : null)
                .or(() -> firstOf(head.query("dd-api-key"), head.header("X-Amz-Firehose-Access-Key")));
    }

    /** For a request that has only headers. */
    public static Optional<String> inHeaders(UnaryOperator<@Nullable String> headers) {
        return firstOf(headers.apply(HEADER)).or(() -> inAuthorization(headers));
    }

    private static Optional<String> inAuthorization(UnaryOperator<@Nullable String> headers) {
        return firstOf(headers.apply("Authorization"))
                .map(header -> header.split(" +", 2))
                .filter(parts -> parts.length == 2)
                .flatMap(parts -> switch (parts[0].toLowerCase(Locale.ROOT)) {
                    case "bearer", "splunk" -> Optional.of(parts[1]);
                    // Elasticsearch's clients encode "ID:KEY" in the same way, or send what they are given.
                    case "basic", "apikey" -> password(parts[1]);
                    default -> Optional.empty();
                });
    }

    /** Some clients have a place only for a user name, so that counts where the password is empty. */
    private static Optional<String> password(String encoded) {
        try {
            String[] login = new String(Base64.getDecoder().decode(encoded), UTF_8).split(":", 2);
            return login.length < 2 || encoded.matches("\\p{XDigit}+")
                    ? Optional.of(encoded)
                    : firstOf(login[1], login[0]);
        } catch (IllegalArgumentException notBase64) {
            return Optional.of(encoded);
        }
    }

    private static Optional<String> firstOf(@Nullable String... places) {
        return Stream.of(places)
                .filter(given -> given != null && !given.isBlank())
                .map(String::strip)
                .findFirst();
    }
}

package dev.millrace.grok.suggest;

import dev.millrace.grok.suggest.Piece.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Names the fields of one rule from left to right, with Datadog's standard attributes where one fits. */
final class AttributeNames {
    private static final Set<String> TIME_UNITS = Set.of("ns", "us", "ms", "s", "seconds");
    private static final Map<String, String> AFTER_WORD = Map.of(
            "user",
            "usr.name",
            "for",
            "usr.name",
            "port",
            "network.client.port",
            "status",
            "status_code",
            "took",
            "duration");

    /** The fields of an access log, by the one before. */
    private static final Map<String, String> AFTER_FIELD = Map.of(
            "http.method", "http.url",
            "http.version", "http.status_code",
            "http.status_code", "network.bytes_written",
            "http.ident", "http.auth",
            "http.referer", "http.useragent");

    private final List<Piece> pieces;
    private final Set<String> taken = new HashSet<>();
    private String previous = "";

    AttributeNames(List<Piece> pieces) {
        this.pieces = pieces;
    }

    /** Whether the piece is the identity or the user of an access log, which are fields even if always dashes. */
    boolean isAccessLogUser(int index) {
        return (index == 2 || index == 4) && at(5).is(Kind.SPACE) && at(7).is(Kind.DATE) && at(11).is(Kind.HTTP_METHOD);
    }

    String of(int index) {
        return unique(preferred(index));
    }

    String unique(String preferred) {
        previous = preferred;
        String name = preferred;
        for (int number = 2; !taken.add(name); number++) {
            name = preferred + "_" + number;
        }
        return name;
    }

    private String preferred(int index) {
        Piece piece = at(index);
        int before = at(index - 1).isPunctuation("\"'") ? index - 2 : index - 1;
        if (at(before).isPunctuation("=") && at(before - 1).is(Kind.KEY)) {
            return at(before - 1).text().replaceAll("\\.+(?=\\.|$)", "");
        }
        return switch (piece.kind()) {
            case DATE -> "timestamp";
            case LEVEL -> "level";
            case HTTP_METHOD -> "http.method";
            case HTTP_VERSION -> "http.version";
            case IP -> taken.contains("network.client.ip") ? "network.destination.ip" : "network.client.ip";
            case EMAIL -> "usr.email";
            case MESSAGE -> "message";
            default -> byNeighbours(index);
        };
    }

    private String byNeighbours(int index) {
        Piece piece = at(index);
        boolean numeric = piece.is(Kind.INTEGER) || piece.is(Kind.NUMBER);
        String following =
                at(at(index + 1).is(Kind.SPACE) ? index + 2 : index + 1).text();
        String label = at(index - 2).is(Kind.WORD) && at(index - 1).is(Kind.SPACE)
                ? at(index - 2).text()
                : "";
        if (numeric && TIME_UNITS.contains(following)) {
            return "duration";
        } else if (isAccessLogUser(index) && index == 2) {
            return "http.ident";
        } else if (AFTER_FIELD.containsKey(previous)) {
            return AFTER_FIELD.getOrDefault(previous, "");
        } else if (previous.equals("http.url")
                && piece.is(Kind.INTEGER)
                && piece.text().length() == 3) {
            return "http.status_code";
        } else if (previous.equals("network.bytes_written") && piece.is(Kind.QUOTED)) {
            return "http.referer";
        } else if (numeric && at(index - 1).isPunctuation(":") && at(index - 2).is(Kind.IP)) {
            return previous.startsWith("network.destination") ? "network.destination.port" : "network.client.port";
        }
        return AFTER_WORD.getOrDefault(label.toLowerCase(Locale.ROOT), byKind(index));
    }

    private String byKind(int index) {
        Piece piece = at(index);
        boolean inBrackets = at(index - 1).isPunctuation("[") && at(index + 1).isPunctuation("]");
        return switch (piece.kind()) {
            case UUID -> "id";
            case MAC -> "mac";
            case URL -> "http.url";
            case PATH -> "path";
            case QUOTED -> "text";
            case INTEGER, NUMBER -> inBrackets ? "process.pid" : "value";
            default ->
                inBrackets && pieces.stream().anyMatch(other -> other.is(Kind.LEVEL))
                        ? "logger.thread_name"
                        : ofWord(index);
        };
    }

    private String ofWord(int index) {
        if (at(index + 1).isPunctuation("[")
                || (previous.equals("hostname") && at(index + 1).isPunctuation(":"))) {
            return "process.name";
        } else if (previous.equals("timestamp") && at(index + 3).isPunctuation("[:")) {
            return "hostname";
        }
        return taken.contains("level") && !taken.contains("logger.name") ? "logger.name" : "field";
    }

    private Piece at(int index) {
        return Sample.at(pieces, index);
    }
}

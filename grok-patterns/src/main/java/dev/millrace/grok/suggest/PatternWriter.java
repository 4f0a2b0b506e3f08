package dev.millrace.grok.suggest;

import dev.millrace.grok.suggest.Piece.Kind;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes one pattern for the samples of a family, column by column. */
final class PatternWriter {
    private static final String SPECIAL = "\\^$.|?*+()[]{}";

    private final List<Sample> samples;
    private final Sample first;
    private final DateFinder dates;
    private final AttributeNames names;

    PatternWriter(List<Sample> samples, DateFinder dates) {
        this.samples = samples;
        this.first = samples.get(0);
        this.dates = dates;
        this.names = new AttributeNames(first.pieces());
    }

    String write() {
        boolean detailed =
                first.proseStart() == 0 || first.proseStart() == first.pieces().size() || shareASentence();
        StringBuilder pattern = new StringBuilder();
        for (int index = 0; index < (detailed ? first.pieces().size() : first.proseStart()); index++) {
            pattern.append(part(index));
        }
        return detailed ? pattern.toString() : pattern + message();
    }

    /** Whether the samples are one sentence with different values in it, which then become fields. */
    private boolean shareASentence() {
        if (samples.stream().map(Sample::shape).distinct().count() > 1) {
            return false;
        }
        int same = 0;
        int differing = 0;
        for (int index = first.proseStart(); index < first.pieces().size(); index++) {
            Piece piece = first.pieces().get(index);
            same += isFixedWord(index) ? 1 : 0;
            differing += piece.shape().equals("value") && !isConstant(index) ? 1 : 0;
        }
        return differing > 0 && same >= differing && isConstant(first.proseStart());
    }

    private String message() {
        String message = "%{data:" + names.unique("message") + "}";
        if (samples.stream().allMatch(sample -> sample.last().is(Kind.JSON))) {
            return message + "\\s*(?=\\{)%{data::json}";
        }
        if (samples.stream().allMatch(sample -> sample.last().is(Kind.KEY_VALUES))) {
            return message + "\\s+(?=[\\w.-]+=)" + keyValues();
        }
        return message;
    }

    private String part(int index) {
        Piece piece = first.pieces().get(index);
        if (names.isAccessLogUser(index)) {
            return "%{notSpace:" + names.of(index) + ":nullIf(\"-\")}";
        }
        if (isFixedWord(index) || (piece.is(Kind.DASH) && isConstant(index) && !follows(index, Kind.INTEGER))) {
            return literal(piece.text());
        }
        return switch (piece.kind()) {
            case PUNCTUATION, KEY -> literal(piece.text());
            case SPACE -> piece.text().equals(" ") && isConstant(index) && !bordersLevel(index) ? " " : "\\s+";
            case DATE -> date(index);
            case JSON -> "%{data::json}";
            case KEY_VALUES -> keyValues();
            case HTTP_VERSION -> "HTTP/%{numberStr:" + names.of(index) + "}";
            default -> field(index);
        };
    }

    /** A word of a sentence or a unit that all samples have. Other words are fields even if they agree. */
    private boolean isFixedWord(int index) {
        Piece piece = first.pieces().get(index);
        boolean unit = Set.of(Kind.INTEGER, Kind.NUMBER)
                .contains(Sample.at(first.pieces(), index - 1).kind());
        return (piece.is(Kind.WORD) || piece.is(Kind.NAME))
                && (index >= first.proseStart() || unit)
                && isConstant(index);
    }

    private boolean follows(int index, Kind kind) {
        return Sample.at(first.pieces(), index - 2).is(kind);
    }

    /** Levels are often padded to one width. */
    private boolean bordersLevel(int index) {
        return Stream.of(index - 1, index + 1)
                .anyMatch(side -> Sample.at(first.pieces(), side).is(Kind.LEVEL));
    }

    private String field(int index) {
        Set<Kind> kinds =
                column(index).map(Piece::kind).collect(Collectors.toCollection(() -> EnumSet.noneOf(Kind.class)));
        boolean optional = kinds.remove(Kind.DASH);
        String token = "%{" + matcher(kinds) + ":" + names.of(index) + "}";
        return optional ? "(?:-|" + token + ")" : token;
    }

    private static String matcher(Set<Kind> kinds) {
        if (Set.of(Kind.INTEGER).containsAll(kinds)) {
            return "integer";
        } else if (Set.of(Kind.INTEGER, Kind.NUMBER).containsAll(kinds)) {
            return "number";
        } else if (Set.of(Kind.LEVEL, Kind.HTTP_METHOD).containsAll(kinds)) {
            return "word";
        } else if (kinds.size() == 1 && Set.of(Kind.IP, Kind.UUID, Kind.MAC).containsAll(kinds)) {
            return kinds.iterator().next().name().toLowerCase(Locale.ROOT);
        }
        return Collections.disjoint(kinds, Set.of(Kind.QUOTED, Kind.BRACKETED, Kind.MESSAGE)) ? "notSpace" : "data";
    }

    private String date(int index) {
        List<String> seen = column(index).map(Piece::datePattern).distinct().toList();
        List<String> needed = seen.stream()
                .filter(pattern -> column(index).allMatch(date -> dates.reads(pattern, date.text())))
                .findFirst()
                .map(List::of)
                .orElse(seen);
        String name = names.of(index);
        // Syslog pads the first nine days of a month with a space, whether or not a sample shows it.
        List<String> tokens = needed.stream()
                .flatMap(pattern ->
                        Stream.of("MMM d HH", "MMM  d HH").map(day -> pattern.replaceFirst("MMM +d HH", day)))
                .distinct()
                .map(pattern -> "%{date(\"" + pattern + "\"):" + name + "}")
                .toList();
        return tokens.size() == 1 ? tokens.get(0) : "(?:" + String.join("|", tokens) + ")";
    }

    /** Allows the punctuation that the samples' bare values have, since the filter skips a pair with any other. */
    private String keyValues() {
        String bare = samples.stream()
                .map(sample -> sample.last().text().replaceAll("\"[^\"]*+\"", ""))
                .collect(Collectors.joining());
        String extra = "/:+%?&#*~!$|"
                .chars()
                .filter(c -> bare.indexOf(c) >= 0)
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        return extra.isEmpty() ? "%{data::keyvalue}" : "%{data::keyvalue(\"=\", \"" + extra + "\")}";
    }

    private boolean isConstant(int index) {
        return column(index).map(Piece::text).distinct().count() == 1;
    }

    private Stream<Piece> column(int index) {
        return samples.stream().map(sample -> sample.pieces().get(index));
    }

    private static String literal(String text) {
        StringBuilder regex = new StringBuilder();
        text.codePoints().forEach(c -> {
            if (Character.getType(c) == Character.SURROGATE) {
                regex.append('.');
            } else if (Character.isISOControl(c)
                    || Character.isSpaceChar(c)
                    || Character.getType(c) == Character.FORMAT) {
                regex.append("\\x{").append(Integer.toHexString(c)).append('}');
            } else {
                regex.append(SPECIAL.indexOf(c) >= 0 ? "\\" : "").appendCodePoint(c);
            }
        });
        return regex.toString();
    }
}

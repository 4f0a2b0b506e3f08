package dev.millrace.rules.flow.logstash;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns Ruby's regular expressions and Joda's date patterns into Java's. */
final class Dialects {
    private static final Pattern RUBY_ONLY = Pattern.compile("\\\\.|\\[:[a-z]++:]|\\(\\?[imx-]++[:)]", Pattern.DOTALL);
    private static final Pattern LINE_ANCHOR = Pattern.compile("(?<![\\[\\\\])[$^]");
    private static final Pattern IN_REPLACEMENT = Pattern.compile("\\\\k<\\w++>|\\\\.?|\\$(?!\\{env:)", Pattern.DOTALL);
    private static final Pattern DATE_PART = Pattern.compile("'[^']*+'|([A-Za-z])\\1*+|[\\[\\]{}#]");
    private static final List<String> ISO_8601 = List.of(
            "yyyy-MM-dd'T'HH:mm[:ss[.S]][XXX]",
            "yyyy-MM-dd HH:mm[:ss[.S]][XXX]",
            "yyyy-MM-dd['T'][ ]HH:mm:ss,S[XXX]",
            "yyyy-MM-dd");

    private Dialects() {}

    static String regex(String ruby) {
        return replace(RUBY_ONLY, ruby, found -> {
            String part = found.group();
            if (part.startsWith("[:")) {
                return posixClass(part.substring(2, part.length() - 2));
            }
            if (part.startsWith("(")) {
                return part.replace('m', 's');
            }
            return part.equals("\\h") ? "\\p{XDigit}" : part.equals("\\H") ? "\\P{XDigit}" : part;
        });
    }

    /** Also makes {@code ^} and {@code $} hold at every line, as they do in Ruby. */
    static String lineRegex(String ruby) {
        return (LINE_ANCHOR.matcher(ruby).find() ? "(?m)" : "") + regex(ruby);
    }

    /** The replacement of a {@code gsub}. */
    static String replacement(String ruby) {
        if (ruby.contains("%{")) {
            throw new IllegalArgumentException("%{field} is not supported in a replacement");
        }
        return replace(IN_REPLACEMENT, ruby, found -> {
            String part = found.group();
            if (part.startsWith("\\k<")) {
                return "${" + part.substring(3, part.length() - 1) + "}";
            }
            if (part.matches("\\\\[0-9&]")) {
                return "$" + part.substring(1).replace('&', '0');
            }
            return part.equals("\\\\") ? part : Matcher.quoteReplacement(part);
        });
    }

    /** The patterns that read what one format of the date filter does. */
    static List<String> readDates(String joda) {
        return switch (joda) {
            case "ISO8601" -> ISO_8601;
            case "UNIX" -> List.of("epoch_second");
            case "UNIX_MS" -> List.of("epoch_milli");
            default -> List.of(date(joda, 'y'));
        };
    }

    static String writtenDate(String joda) {
        return date(joda, 'u');
    }

    private static String date(String joda, char year) {
        return replace(DATE_PART, joda, found -> {
            String part = found.group();
            return switch (part.charAt(0)) {
                case 'y' -> part.replace('y', year);
                case 'Y' -> part.replace('Y', 'y');
                case 'x' -> part.replace('x', 'Y');
                case 'Z' -> part.length() > 2 ? "VV" : part.length() == 2 ? "xxx" : part;
                case '[', ']', '{', '}', '#' -> "'" + part + "'";
                default -> part;
            };
        });
    }

    private static String posixClass(String name) {
        return switch (name) {
            case "word" -> "\\w";
            case "xdigit" -> "\\p{XDigit}";
            case "ascii" -> "\\p{ASCII}";
            default -> "\\p{" + name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1) + "}";
        };
    }

    static String replace(Pattern pattern, String text, Function<MatchResult, String> change) {
        return pattern.matcher(text).replaceAll(found -> Matcher.quoteReplacement(change.apply(found)));
    }
}

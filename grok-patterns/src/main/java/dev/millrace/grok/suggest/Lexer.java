package dev.millrace.grok.suggest;

import dev.millrace.grok.Grok;
import dev.millrace.grok.regex.Regex;
import dev.millrace.grok.regex.RegexInput;
import dev.millrace.grok.suggest.Piece.Kind;
import dev.millrace.grok.value.JsonReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Cuts a sample line into pieces that each look like one thing. */
final class Lexer {
    private static final int MAX_PIECES = 120;
    private static final String NAME_CHARACTER = "[\\w\\x{c0}-\\x{1fff}\\x{3040}-\\x{d7ff}]";
    private static final String ENDS = "(?![.$@-]?" + NAME_CHARACTER + ")";
    private static final String LEVEL = "(?i:trace|debug|info|notice|warn(?:ing)?|err(?:or)?|severe|fatal|crit(?:ical)?"
            + "|alert|emerg(?:ency)?)" + ENDS;
    private static final String METHOD = "(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|CONNECT)(?= [/*h])";
    private static final String PAIR = "[A-Za-z_][\\w.-]*+=(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|[^\\s,;]*+)";
    private static final Regex KEY_VALUES = Regex.compile(PAIR + "(?:[\\s,;]++" + PAIR + ")++\\z");
    private static final Regex QUOTED =
            Regex.compile("(?<!\\w)(?:\"(?!" + METHOD + ")(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*'(?!\\w))");
    private static final Regex BRACKETED =
            Regex.compile("\\[(?!\\s*(?:" + LEVEL + "|\\d))[^\\[\\]\\s=]+ [^\\[\\]=]*\\]");

    /** Tried in this order. */
    private static final List<Map.Entry<Kind, Regex>> WORDS = List.of(
            word(Kind.SPACE, "\\s+"),
            word(Kind.KEY, "[A-Za-z_][\\w.-]*(?==)"),
            word(Kind.LEVEL, LEVEL),
            word(Kind.HTTP_METHOD, METHOD),
            word(Kind.HTTP_VERSION, "HTTP/\\d(?:\\.\\d)?" + ENDS),
            word(Kind.UUID, matcher("uuid") + ENDS),
            word(Kind.MAC, matcher("mac") + "(?!:)" + ENDS),
            word(Kind.IP, "(?<!\\w)(?=:*\\w)" + matcher("ip") + ENDS),
            word(Kind.URL, "[a-z][a-z0-9+]*://[^\\s\"']+"),
            word(Kind.PATH, "(?<![\\w/])/[^\\s\"']*"),
            word(Kind.EMAIL, "[\\w.+-]++@[\\w-]+(?:\\.[\\w-]+)+"),
            word(Kind.INTEGER, "(?:(?<!\\w)-)?\\d++(?=(?:[nmu]?s|[kKMG]?B)?" + ENDS + ")"),
            word(Kind.NUMBER, "(?:(?<!\\w)-)?\\d++\\.\\d++(?=(?:[nmu]?s|[kKMG]?B)?" + ENDS + ")"),
            word(Kind.WORD, "(?<!\\w)\\w++" + ENDS),
            word(Kind.NAME, NAME_CHARACTER + "++(?:[.$@-]" + NAME_CHARACTER + "++)*+"),
            word(Kind.DASH, "(?<!\\S)-(?!\\S)"));

    private final DateFinder dates;
    private final RegexInput line;
    private final String text;
    private final List<Piece> pieces = new ArrayList<>();
    private int at;

    private Lexer(String text, DateFinder dates) {
        this.dates = dates;
        this.text = text;
        this.line = new RegexInput().reset(text);
    }

    static List<Piece> cut(String sample, DateFinder dates) {
        Lexer lexer = new Lexer(sample.trim(), dates);
        while (lexer.at < lexer.text.length()) {
            lexer.next();
        }
        return lexer.pieces;
    }

    private void next() {
        if (pieces.size() >= MAX_PIECES) {
            add(Kind.MESSAGE, text.length());
        } else if (text.charAt(at) == '{' && text.endsWith("}") && JsonReader.readLeading(text.substring(at)) != null) {
            add(Kind.JSON, text.length());
        } else if (sees(KEY_VALUES)) {
            add(Kind.KEY_VALUES, text.length());
        } else if (sees(QUOTED) && !insideRequest()) {
            addEnclosed(Kind.QUOTED, line.end(0));
        } else if (text.charAt(at) == '[' && dates.find(line, at + 1) == null && sees(BRACKETED)) {
            addEnclosed(Kind.BRACKETED, line.end(0));
        } else {
            nextWord();
        }
    }

    /** The quotes of an HTTP request are punctuation, so that its parts become fields. */
    private boolean insideRequest() {
        return pieces.stream().filter(piece -> piece.isPunctuation("\"")).count() % 2 == 1;
    }

    private void nextWord() {
        Piece date = dates.find(line, at);
        if (date != null) {
            pieces.add(date);
            at += date.text().length();
            return;
        }
        for (Map.Entry<Kind, Regex> word : WORDS) {
            if (sees(word.getValue()) && (word.getKey() != Kind.LEVEL || !hasLevel())) {
                add(word.getKey(), line.end(0));
                return;
            }
        }
        add(Kind.PUNCTUATION, text.offsetByCodePoints(at, 1));
    }

    private boolean hasLevel() {
        return pieces.stream().anyMatch(piece -> piece.is(Kind.LEVEL));
    }

    private void addEnclosed(Kind kind, int end) {
        add(Kind.PUNCTUATION, at + 1);
        add(kind, end - 1);
        add(Kind.PUNCTUATION, end);
    }

    private void add(Kind kind, int end) {
        pieces.add(new Piece(kind, text.substring(at, end)));
        at = end;
    }

    private boolean sees(Regex regex) {
        return regex.matchesAt(line, at) == Regex.Result.MATCHED;
    }

    private static Map.Entry<Kind, Regex> word(Kind kind, String regex) {
        return Map.entry(kind, Regex.compile(regex));
    }

    private static String matcher(String name) {
        return Grok.compile("rule %{" + name + "}", "").rules().get(0).regex().toString();
    }
}

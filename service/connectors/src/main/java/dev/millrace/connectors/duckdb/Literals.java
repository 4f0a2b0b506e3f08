package dev.millrace.connectors.duckdb;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Spells values for the statements that can have no parameters, such as views. */
public final class Literals {
    private static final Pattern HARMLESS = Pattern.compile("[\\w.:/-]*");

    private Literals() {}

    /** Any text, a user's too. Unless it is plain, it goes as hexadecimal digits, and so can never be read as SQL. */
    public static String text(String text) {
        return HARMLESS.matcher(text).matches()
                ? "'" + text + "'"
                : "decode(unhex('" + HexFormat.of().formatHex(Wire.utf8(text)) + "'))";
    }

    public static String number(double number) {
        return "'" + number + "'::DOUBLE";
    }

    /** DuckDB takes no expression for a file's name. The folders are the operator's, and the names our own. */
    public static String path(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }

    public static String paths(Collection<Path> files) {
        return files.stream().map(Literals::path).collect(Collectors.joining(", ", "[", "]"));
    }
}

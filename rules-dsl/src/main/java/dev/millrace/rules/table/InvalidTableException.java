package dev.millrace.rules.table;

import java.util.List;

/** An upload that cannot become a table. Each fault is a sentence for the user, with its line where it has one. */
public final class InvalidTableException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final List<String> faults;

    InvalidTableException(List<String> faults) {
        super(String.join("\n", faults));
        this.faults = List.copyOf(faults);
    }

    InvalidTableException(long line, String cause) {
        this(List.of(at(line, cause)));
    }

    static String at(long line, String cause) {
        return "Line " + line + ": " + cause;
    }

    public List<String> faults() {
        return faults;
    }
}

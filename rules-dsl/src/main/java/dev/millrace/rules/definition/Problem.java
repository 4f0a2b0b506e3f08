package dev.millrace.rules.definition;

/**
 * One fault of a definition.
 *
 * @param place such as {@code processors[2].grok.match_rules line 3, column 14}; empty for the whole definition
 */
public record Problem(String place, String message) {
    /** This problem, as seen from a larger document that holds the definition at {@code outer}. */
    public Problem within(String outer) {
        boolean joinsDirectly = outer.isEmpty() || place.isEmpty() || place.startsWith("[");
        return new Problem(outer + (joinsDirectly ? "" : ".") + place, message);
    }

    /** This problem, with the name of its file in front. */
    public Problem inFile(String file) {
        return new Problem(file + (file.isEmpty() || place.isEmpty() ? "" : ": ") + place, message);
    }

    @Override
    public String toString() {
        return place.isEmpty() ? message : place + ": " + message;
    }
}

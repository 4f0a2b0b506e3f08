package dev.millrace.rules.file;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.rules.definition.Problem;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * A file's content, and where in the file each part of it stands.
 *
 * @param lines by place, such as {@code logs.sink[0].file}
 */
public record LocatedDocument(String name, JsonNode content, Map<String, Integer> lines) {
    /** The problems in the order of their lines, each with the file and line in front. */
    public List<Problem> locate(List<Problem> problems) {
        return problems.stream()
                .sorted(Comparator.comparingInt(problem -> lineOf(problem.place())))
                .map(problem -> problem.inFile(name + " line " + lineOf(problem.place())))
                .toList();
    }

    /** What is missing has the line of what should hold it. */
    private int lineOf(String place) {
        for (String outer = place; !outer.isEmpty(); ) {
            Integer line = lines.get(outer);
            if (line != null) {
                return line;
            }
            outer = outer.substring(0, Math.max(0, Math.max(outer.lastIndexOf('.'), outer.lastIndexOf('['))));
        }
        return 1;
    }
}

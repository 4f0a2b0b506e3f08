package dev.millrace.rules.definition;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A definition was refused. Carries all of its faults, which the message lists one to a line. */
public final class InvalidDefinitionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Problem> problems;

    public InvalidDefinitionException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
        this.problems = List.copyOf(problems);
    }

    public InvalidDefinitionException(String place, String message) {
        this(List.of(new Problem(place, message)));
    }

    /** Reads every element of a list, then throws the faults of them all, each under its index. */
    public static void checkEach(JsonNode list, Consumer<JsonNode> reader) {
        List<Problem> problems = new ArrayList<>();
        for (int i = 0; i < list.size(); i++) {
            String place = "[" + i + "]";
            try {
                reader.accept(list.get(i));
            } catch (InvalidDefinitionException e) {
                e.problems.forEach(problem -> problems.add(problem.within(place)));
            }
        }
        if (!problems.isEmpty()) {
            throw new InvalidDefinitionException(problems);
        }
    }

    public List<Problem> problems() {
        return problems;
    }
}

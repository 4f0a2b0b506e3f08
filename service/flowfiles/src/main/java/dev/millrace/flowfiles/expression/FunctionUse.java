package dev.millrace.flowfiles.expression;

import static dev.millrace.flowfiles.expression.ExpressionReader.fault;

import dev.millrace.flowfiles.expression.FlowExpressionParser.TermContext;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;

/** The arguments of one use of a function, as it is compiled. */
record FunctionUse(Token name, List<TermContext> arguments) {
    static final int ANY = Integer.MAX_VALUE;

    int size() {
        return arguments.size();
    }

    /** Checks the number of arguments. */
    FunctionUse takes(int least, int most) {
        if (size() < least || size() > most) {
            String range = least == most ? "" + least : most == ANY ? least + " or more" : least + " to " + most;
            throw fault(name, name.getText() + " takes " + range + (most == 1 ? " argument" : " arguments"));
        }
        return this;
    }

    Expression value(int index) {
        return ExpressionCompiler.compile(arguments.get(index));
    }

    /** Text to look for. A quoted {@code "/api"} is a key, as everywhere, but stands for itself if the event lacks it. */
    Expression sought(int index) {
        Expression value = value(index);
        String written = ExpressionCompiler.quotedText(arguments.get(index));
        return written == null ? value : event -> value.attempt(event) instanceof String text ? text : written;
    }

    /** An argument that must be quoted text, and is read once. */
    <T> T constant(int index, Function<String, T> reader) {
        TermContext argument = arguments.get(index);
        String text = ExpressionCompiler.quotedText(argument);
        if (text == null) {
            throw fault(argument.start, name.getText() + " needs text in double quotes here");
        }
        return ExpressionCompiler.located(argument.start, text, reader);
    }

    <T> List<T> constantsFrom(int first, Function<String, T> reader) {
        return IntStream.range(first, size())
                .mapToObj(index -> constant(index, reader))
                .toList();
    }
}

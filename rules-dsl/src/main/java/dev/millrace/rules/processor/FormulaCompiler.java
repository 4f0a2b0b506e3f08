package dev.millrace.rules.processor;

import dev.millrace.grok.value.Values;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.event.Event;
import java.util.function.ToDoubleFunction;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;

/** Turns the expression of an arithmetic processor into a function, which gives NaN where there is no result. */
final class FormulaCompiler extends BaseErrorListener {
    /** Bounds the depth of the parser and of the function. */
    private static final int MAX_TOKENS = 500;

    private final Definition definition;
    private final double missing;
    private boolean faulty;

    /** @param missing what an absent or non-numeric attribute counts as */
    FormulaCompiler(Definition definition, double missing) {
        this.definition = definition;
        this.missing = missing;
    }

    ToDoubleFunction<Event> compile(String expression) {
        CommonTokenStream tokens = new CommonTokenStream(new FormulaLexer(CharStreams.fromString(expression)));
        tokens.fill();
        if (tokens.size() - 1 > MAX_TOKENS) {
            definition.problem("expression", "cannot have more than " + MAX_TOKENS + " operands and operators");
            return event -> Double.NaN;
        }
        FormulaParser parser = new FormulaParser(tokens);
        parser.removeErrorListeners();
        parser.addErrorListener(this);
        FormulaParser.TermContext term = parser.formula().term();
        return faulty ? event -> Double.NaN : compile(term);
    }

    @Override
    public void syntaxError(
            Recognizer<?, ?> parser, Object symbol, int line, int column, String message, RecognitionException cause) {
        if (!faulty) {
            Token token = (Token) symbol;
            String found = token.getType() == Token.EOF ? "the end" : "\"" + token.getText() + "\"";
            boolean wantsOperand = ((FormulaParser) parser).getExpectedTokens().contains(FormulaLexer.NUMBER);
            String expected =
                    wantsOperand ? "a number, an attribute or \"(\"" : "one of + - * / or a matching parenthesis";
            definition.problem(
                    "expression column " + (token.getStartIndex() + 1),
                    "expected " + expected + ", but found " + found);
        }
        faulty = true;
    }

    private ToDoubleFunction<Event> compile(FormulaParser.TermContext term) {
        if (term.NUMBER() != null) {
            double number = Double.parseDouble(term.getText());
            return event -> number;
        }
        if (term.ATTRIBUTE() != null) {
            Source source = new Source(term.getText());
            double fallback = missing;
            return event -> {
                double number = Values.number(source.get(event));
                return Double.isNaN(number) ? fallback : number;
            };
        }
        ToDoubleFunction<Event> left = compile(term.term(0));
        if (term.operator == null) {
            boolean negated = term.sign != null && term.sign.getText().equals("-");
            return negated ? event -> -left.applyAsDouble(event) : left;
        }
        ToDoubleFunction<Event> right = compile(term.term(1));
        return switch (term.operator.getText()) {
            case "+" -> event -> left.applyAsDouble(event) + right.applyAsDouble(event);
            case "-" -> event -> left.applyAsDouble(event) - right.applyAsDouble(event);
            case "*" -> event -> left.applyAsDouble(event) * right.applyAsDouble(event);
            default -> event -> divide(left.applyAsDouble(event), right.applyAsDouble(event));
        };
    }

    private static double divide(double dividend, double divisor) {
        return divisor == 0 ? Double.NaN : dividend / divisor;
    }
}

package dev.millrace.flowfiles.expression;

import static dev.millrace.flowfiles.expression.ExpressionReader.fault;

import dev.millrace.flowfiles.expression.Expression.Failure;
import dev.millrace.flowfiles.expression.FlowExpressionParser.LiteralContext;
import dev.millrace.flowfiles.expression.FlowExpressionParser.MemberContext;
import dev.millrace.flowfiles.expression.FlowExpressionParser.OperandContext;
import dev.millrace.flowfiles.expression.FlowExpressionParser.TermContext;
import dev.millrace.flowfiles.expression.Operators.Junction;
import dev.millrace.flowfiles.expression.Operators.Step;
import dev.millrace.grok.value.Values;
import dev.millrace.rules.flow.Pointer;
import dev.millrace.spelling.Spelling;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Turns a parse tree into a first value and the steps that follow it, so that a long chain needs no deep stack. */
final class ExpressionCompiler {
    private static final Pointer EVENT_TYPE = Pointer.ofKey("eventType");
    private static final int MAX_DIGITS = 100;

    private ExpressionCompiler() {}

    static Expression compile(TermContext term) {
        Deque<TermContext> operations = new ArrayDeque<>();
        TermContext leftmost = term;
        for (; leftmost.operator != null; leftmost = leftmost.term(0)) {
            operations.push(leftmost);
        }
        Expression first = operand(leftmost.operand());
        List<Step> steps = new ArrayList<>();
        for (int i = leftmost.prefixes.size() - 1; i >= 0; i--) {
            steps.add(leftmost.prefixes.get(i).getType() == FlowExpressionLexer.NOT ? Operators.NOT : Operators.NEGATE);
        }
        operations.forEach(operation -> steps.add(step(operation)));
        return steps.isEmpty() ? first : chain(first, steps.toArray(Step[]::new));
    }

    /** The text of a term that is nothing but quoted text, also if that starts with a slash. */
    static @Nullable String quotedText(TermContext term) {
        LiteralContext literal = term.operator == null && term.prefixes.isEmpty()
                ? term.operand().literal()
                : null;
        return literal != null && value(literal) instanceof String text ? text : null;
    }

    /** Reads a constant part, whose fault is placed at a token. */
    static <T> T located(Token token, String text, Function<String, T> reader) {
        try {
            return reader.apply(text);
        } catch (IllegalArgumentException e) {
            throw fault(token, String.valueOf(e.getMessage()));
        }
    }

    private static Expression chain(Expression first, Step[] steps) {
        return event -> {
            Object value = first.attempt(event);
            for (Step step : steps) {
                if (!(value instanceof Failure) || value == Expression.UNDECIDED && step instanceof Junction) {
                    value = step.apply(value, event);
                }
            }
            return value;
        };
    }

    private static Step step(TermContext operation) {
        String operator = operation.operator.getText();
        if (operator.equals("in")) {
            List<@Nullable Object> members = new ArrayList<>();
            operation.member().forEach(member -> members.add(member(member)));
            return Operators.in(members, operation.NOT().isEmpty());
        }
        if (operator.equals("typeof")) {
            return typeOf(operation.NAME().getSymbol());
        }
        TermContext right = operation.term(1);
        if (operator.endsWith("~")) {
            String pattern = quotedText(right);
            boolean wanted = operator.equals("=~");
            return pattern == null
                    ? Matching.of(compile(right), wanted)
                    : located(right.start, pattern, text -> Matching.of(text, wanted));
        }
        return Operators.binary(operator, compile(right));
    }

    private static Step typeOf(Token name) {
        Step step = Operators.TYPES.get(name.getText());
        if (step == null) {
            throw fault(
                    name,
                    "unknown type " + ExpressionReader.quote(name) + "."
                            + Spelling.hint(name.getText(), Operators.TYPES.keySet()));
        }
        return step;
    }

    private static Expression operand(OperandContext operand) {
        if (operand.term() != null) {
            return compile(operand.term());
        }
        if (operand.call() != null) {
            return Functions.compile(
                    new FunctionUse(operand.start, operand.call().term()));
        }
        if (operand.POINTER() != null) {
            return key(located(operand.start, operand.getText(), Pointer::parse));
        }
        Object value = value(operand.literal());
        if (operand.literal().TEXT() != null && value instanceof String text && isPointer(text)) {
            return key(located(operand.start, text, Pointer::parse));
        }
        return event -> value;
    }

    private static boolean isPointer(String text) {
        return text.startsWith("/") && text.length() > 1 && text.charAt(1) != '/';
    }

    private static Expression key(Pointer pointer) {
        if (pointer.equals(EVENT_TYPE)) {
            return event -> pointer.isIn(event.attributes()) ? pointer.get(event.attributes()) : event.type();
        }
        return event -> pointer.get(event.attributes());
    }

    private static @Nullable Object member(MemberContext member) {
        Object value = value(member.literal());
        if (member.minus != null && !(value instanceof Number)) {
            throw fault(member.minus, "only a number can be negative");
        }
        return member.minus == null ? value : Arithmetic.negate(value);
    }

    private static @Nullable Object value(LiteralContext literal) {
        String text = literal.getText();
        return switch (literal.start.getType()) {
            case FlowExpressionLexer.INTEGER, FlowExpressionLexer.DECIMAL -> number(literal.start);
            case FlowExpressionLexer.TEXT -> text.substring(1, text.length() - 1);
            case FlowExpressionLexer.RAW_TEXT -> text.substring(3, text.length() - 3);
            case FlowExpressionLexer.NULL -> null;
            default -> Boolean.valueOf(text);
        };
    }

    private static Object number(Token token) {
        String text = token.getText();
        if (text.length() > MAX_DIGITS || Double.isInfinite(Double.parseDouble(text))) {
            throw fault(token, "this number is too large");
        }
        if (token.getType() == FlowExpressionLexer.DECIMAL) {
            return Double.valueOf(text);
        }
        return Values.narrowed(new BigInteger(text));
    }
}

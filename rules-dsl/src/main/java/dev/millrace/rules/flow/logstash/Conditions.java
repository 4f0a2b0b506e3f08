package dev.millrace.rules.flow.logstash;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.rules.flow.logstash.LogstashConfigParser.ConditionContext;
import dev.millrace.rules.flow.logstash.LogstashConfigParser.ConjunctionContext;
import dev.millrace.rules.flow.logstash.LogstashConfigParser.ExclusiveContext;
import dev.millrace.rules.flow.logstash.LogstashConfigParser.OperandContext;
import dev.millrace.rules.flow.logstash.LogstashConfigParser.TestContext;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Writes a Logstash condition as an expression. An expression fails as a whole if one comparison does, so one that can
 * fail is worked out in a step of its own wherever being false would not make the whole false.
 */
final class Conditions {
    private static final int MAX_TOKENS = 4_000;

    private final Draft draft;

    Conditions(Draft draft) {
        this.draft = draft;
    }

    /** Either may be empty. All conditions here have their {@code or} inside parentheses. */
    static String both(String one, String other) {
        return one.isEmpty() || other.isEmpty() ? one + other : one + " and " + other;
    }

    static String quoted(String text) {
        if (text.contains("\"\"\"")) {
            throw new IllegalArgumentException("three quotes in a row are not supported");
        }
        boolean plain = !text.startsWith("/") && !text.contains("\"") && !text.contains("\\");
        return plain ? "\"" + text + "\"" : "\"\"\"" + text + "\"\"\"";
    }

    String translate(ConditionContext condition) {
        if (condition.getSourceInterval().length() > MAX_TOKENS) {
            draft.fault(condition.start.getLine(), "a condition may have " + MAX_TOKENS + " parts");
            return "false";
        }
        return any(condition, true);
    }

    /** @param decisive whether the whole condition is false when this part is */
    private String any(ConditionContext condition, boolean decisive) {
        List<ExclusiveContext> parts = condition.exclusive();
        return parts.size() == 1
                ? exclusive(parts.get(0), decisive)
                : parts.stream()
                        .map(part -> grouped(exclusive(part, false)))
                        .collect(Collectors.joining(" or ", "(", ")"));
    }

    private String exclusive(ExclusiveContext exclusive, boolean decisive) {
        List<ConjunctionContext> parts = exclusive.conjunction();
        return parts.size() == 1
                ? all(parts.get(0), decisive)
                : parts.stream().map(part -> "(" + all(part, false) + ")").collect(Collectors.joining(" != "));
    }

    private String all(ConjunctionContext conjunction, boolean decisive) {
        boolean plain = decisive && conjunction.NAND().isEmpty();
        List<TestContext> tests = conjunction.test();
        String result = test(tests.get(0), plain);
        for (int i = 1; i < tests.size(); i++) {
            result = both(result, test(tests.get(i), plain));
            result = conjunction.operators.get(i - 1).getType() == LogstashConfigLexer.NAND ? not(result) : result;
        }
        return result;
    }

    private String test(TestContext test, boolean decisive) {
        String operator = test.comparison() == null ? "" : test.comparison().getText();
        boolean negated = test.BANG().size() % 2 == 1 ^ (operator.equals("!~") || operator.equals("notin"));
        try {
            String result = test.condition() != null
                    ? any(test.condition(), decisive && !negated)
                    : comparison(test, operator, decisive && !negated);
            return negated ? not(result) : result;
        } catch (IllegalArgumentException e) {
            draft.fault(test.start.getLine(), "in this condition: " + e.getMessage());
            return "false";
        }
    }

    private String comparison(TestContext test, String operator, boolean decisive) {
        String left = operand(test.operand(0));
        if (operator.isEmpty()) {
            return left + " != null and " + left + " != false";
        }
        OperandContext right = test.operand(1);
        if (operator.equals("==") || operator.equals("!=")) {
            return left + " " + operator + " " + operand(right);
        }
        if (operator.endsWith("in") && right.list() != null) {
            return left + " in " + set(right);
        }
        String fallible = fallible(left, operator, test.operand(0), right);
        return decisive
                ? fallible
                : draft.choose(test.start.getLine(), List.of(fallible)).guard(0);
    }

    private String fallible(String left, String operator, OperandContext written, OperandContext right) {
        if (operator.endsWith("in")) {
            return "contains(" + operand(right) + ", " + left + ")";
        }
        if (operator.endsWith("~")) {
            if (right.REGEX() == null && right.TEXT() == null) {
                throw new IllegalArgumentException("expected a /regex/ after " + operator);
            }
            String text = right.getText();
            String regex = right.TEXT() != null ? Literals.text(right.start) : text.substring(1, text.length() - 1);
            return left + " =~ " + quoted("(?s:.*?)(?:" + Dialects.lineRegex(regex) + ")(?s:.*)");
        }
        if (written.TEXT() != null || right.TEXT() != null) {
            throw new IllegalArgumentException("only numbers can be compared with " + operator);
        }
        return left + " " + operator + " " + operand(right);
    }

    private String operand(OperandContext operand) {
        if (operand.FIELD() != null) {
            return Fields.operand(draft.fields.source(operand.getText()));
        }
        if (operand.TEXT() != null) {
            return quoted(Literals.text(operand.start));
        }
        if (operand.NUMBER() == null) {
            throw new IllegalArgumentException("a list can only follow 'in', and a regex only =~ or !~");
        }
        return operand.getText().endsWith(".") ? operand.getText() + "0" : operand.getText();
    }

    private static String set(OperandContext list) {
        return Literals.list(list.list())
                .valueStream()
                .map(Conditions::member)
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private static String member(JsonNode value) {
        if (value.isContainerNode()) {
            throw new IllegalArgumentException("a list may hold only texts and numbers");
        }
        return value.isTextual() ? quoted(value.asText()) : value.asText();
    }

    private static String grouped(String condition) {
        return condition.contains(" and ") ? "(" + condition + ")" : condition;
    }

    private static String not(String condition) {
        return "not (" + condition + ")";
    }
}

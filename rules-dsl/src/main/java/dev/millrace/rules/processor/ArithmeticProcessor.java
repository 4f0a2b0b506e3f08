package dev.millrace.rules.processor;

import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.event.Event;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.ToDoubleFunction;

/** Computes a number from attributes. */
record ArithmeticProcessor(ToDoubleFunction<Event> formula, Target target) implements Processor {
    private static final int DECIMALS = 9;

    /** Below this, a number times 10^9 is still exact enough to be rounded as a double. */
    private static final double ROUNDED_DIRECTLY_BELOW = 1e6;

    static Processor compile(Definition definition, Compilation compilation) {
        String expression = definition.nonBlankText("expression");
        Target target = Target.read(definition, "target");
        double missing = definition.flag("is_replace_missing", false) ? 0 : Double.NaN;
        return expression.isBlank()
                ? Processors.NONE
                : new ArithmeticProcessor(new FormulaCompiler(definition, missing).compile(expression), target);
    }

    @Override
    public boolean process(Event event, Context context) {
        double result = formula.applyAsDouble(event);
        if (!Double.isFinite(result)) {
            return false;
        }
        target.set(event, rounded(result) + 0.0); // Adding zero turns -0.0 into 0.0.
        return true;
    }

    private static double rounded(double number) {
        if (number == Math.rint(number)) {
            return number;
        }
        return Math.abs(number) < ROUNDED_DIRECTLY_BELOW
                ? Math.round(number * 1e9) / 1e9
                : BigDecimal.valueOf(number)
                        .setScale(DECIMALS, RoundingMode.HALF_UP)
                        .doubleValue();
    }
}

package dev.millrace.rules.definition;

import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;

/** Ends a generated parser at the first token that does not fit. */
public final class FirstFault extends BailErrorStrategy {
    private final Function<Parser, RuntimeException> complaint;

    private FirstFault(Function<Parser, RuntimeException> complaint) {
        this.complaint = complaint;
    }

    /** Only for a grammar that needs no full-context prediction. */
    public static void ends(Parser parser, Function<Parser, RuntimeException> complaint) {
        parser.removeErrorListeners();
        parser.setErrorHandler(new FirstFault(complaint));
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    }

    @Override
    public void reportError(Parser parser, RecognitionException e) {
        throw complaint.apply(parser);
    }

    @Override
    public Token recoverInline(Parser parser) {
        throw complaint.apply(parser);
    }
}

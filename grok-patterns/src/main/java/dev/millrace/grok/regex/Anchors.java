package dev.millrace.grok.regex;

import dev.millrace.grok.regex.Node.Chars;
import dev.millrace.grok.regex.Node.Choice;
import dev.millrace.grok.regex.Node.Look;
import dev.millrace.grok.regex.Node.Sequence;
import java.util.List;

/** The constructs whose meaning depends on what ends a line, in terms of simpler ones. */
final class Anchors {
    private static final Node CR = new Chars(CharSet.of('\r'));
    private static final Node LF = new Chars(CharSet.of('\n'));
    private static final Node CRLF = new Sequence(List.of(CR, LF));
    private static final Node NOT_INSIDE_CRLF =
            new Look(new Sequence(List.of(new Look(CR, true, false), LF)), false, true);

    static final Node LINE_BREAK = new Choice(List.of(CRLF, new Chars(CharSetParser.VERTICAL_SPACE)));

    private Anchors() {}

    static Node dot(PatternCursor in) {
        return in.has('s') ? new Chars(CharSet.ANY) : withinLine(in);
    }

    static Node caret(PatternCursor in) {
        if (!in.has('m')) {
            return Node.TEXT_START;
        }
        Node notAtEnd = new Look(new Chars(CharSet.ANY), false, false);
        return outsideCrlf(in, new Sequence(List.of(new Look(withinLine(in), true, true), notAtEnd)));
    }

    static Node dollar(PatternCursor in) {
        return in.has('m') ? outsideCrlf(in, new Look(withinLine(in), false, true)) : endOfLastLine(in);
    }

    static Node endOfLastLine(PatternCursor in) {
        Node lineEnd = in.has('d') ? LF : new Choice(List.of(CRLF, new Chars(CharSet.LINE_END)));
        Node lastBreak = new Look(new Sequence(List.of(lineEnd, Node.TEXT_END)), false, false);
        return new Choice(List.of(Node.TEXT_END, outsideCrlf(in, lastBreak)));
    }

    private static Node withinLine(PatternCursor in) {
        return new Chars((in.has('d') ? CharSet.of('\n') : CharSet.LINE_END).complement());
    }

    private static Node outsideCrlf(PatternCursor in, Node anchor) {
        return in.has('d') ? anchor : new Sequence(List.of(anchor, NOT_INSIDE_CRLF));
    }
}

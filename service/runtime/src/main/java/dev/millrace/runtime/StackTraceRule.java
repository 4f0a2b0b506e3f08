package dev.millrace.runtime;

import static dev.millrace.runtime.Joining.matches;

import dev.millrace.grok.regex.Regex;
import dev.millrace.grok.regex.RegexInput;

/**
 * Joins the stack traces of Java, .NET, Node.js, Ruby, Python and Go, for a source that has no patterns of its own. It
 * knows nothing of the program's other lines, so it joins only what can hardly be anything else.
 */
final class StackTraceRule implements LineRule {
    private static final Regex FRAME = compile("\\s+at (?:\\S+ ?\\(|(?:async |new )?\\S+(?: \\[as \\S+\\])? \\("
            + "|(?:async )?\\S+:\\d+:\\d+)|\\s+\\.\\.\\. \\d+ (?:more|common frames|lines matching)"
            + "|\\s*(?:Caused by|Suppressed): [\\w$]+\\.[\\w$.]+|\\s+from \\S+:\\d+:in "
            + "|\\s*--- End of (?:inner exception )?stack trace|\\s+---> \\w+\\.");
    private static final Regex EXCEPTION = compile("(?:\\w+\\.)+[A-Z][\\w$]*(?:Exception|Error|Throwable)(?::|$)");
    private static final Regex REPORTS_FAILURE =
            compile(".{0,200}?(?i:error|warn(?:ing)?|fatal|severe|critical|exception|fail(?:ed|ure)?|panic)\\b(?!=0)");
    /** Some layouts pad a level or a time on the left. */
    private static final Regex INDENTED =
            compile("(?:\\t|  )(?!\\s*(?:(?:TRACE|DEBUG|INFO|WARN)\\b|\\d\\d:\\d\\d))|\\}$");

    private static final Regex TRACEBACK = compile("Traceback \\(most recent call last\\):");
    private static final Regex PYTHON_ERROR = compile("[A-Za-z_][\\w.]*(?:: |$)");
    private static final Regex PYTHON_CHAIN = compile("During handling of the above |The above exception was ");

    private static final Regex PANIC = compile("panic: |fatal error: ");
    private static final Regex GOROUTINE = compile("goroutine \\d+ .*\\]:$");
    private static final Regex GO_FRAME = compile("\\t|created by |\\[signal |exit status \\d|runtime stack:"
            + "|panic\\(|[\\w./%-]+\\.[^\\s(]*(?:\\(\\*?[^\\s)]+\\)\\.[^\\s(]+)?\\([^()]*\\)$");

    /** What the log so far ends in. */
    private enum Place {
        TEXT,
        FRAMES,
        TRACEBACK,
        AFTER_TRACEBACK,
        BETWEEN_TRACEBACKS,
        GO_PANIC
    }

    private Place place = Place.TEXT;
    private String firstLine = "";

    @Override
    public boolean joins(RegexInput head, boolean mayJoin) {
        if (mayJoin && continues(head)) {
            return true;
        }
        if (matches(TRACEBACK, head)) {
            place = Place.TRACEBACK;
        } else if (matches(PANIC, head) || matches(GOROUTINE, head)) {
            place = Place.GO_PANIC;
        } else {
            place = Place.TEXT;
        }
        firstLine = head.text();
        return false;
    }

    private boolean continues(RegexInput head) {
        boolean goesOn = switch (place) {
            case TEXT -> beginsReportedTrace(head);
            case FRAMES -> matches(INDENTED, head);
            case TRACEBACK -> matches(INDENTED, head) || moves(head, PYTHON_ERROR, Place.AFTER_TRACEBACK);
            case AFTER_TRACEBACK -> moves(head, PYTHON_CHAIN, Place.BETWEEN_TRACEBACKS);
            case BETWEEN_TRACEBACKS -> moves(head, TRACEBACK, Place.TRACEBACK);
            case GO_PANIC -> matches(GO_FRAME, head) || matches(GOROUTINE, head);
        };
        return goesOn || moves(head, FRAME, Place.FRAMES);
    }

    /** The first line of a trace belongs to the log before it only if that speaks of a failure. */
    private boolean beginsReportedTrace(RegexInput head) {
        boolean begins = moves(head, EXCEPTION, Place.FRAMES)
                || moves(head, TRACEBACK, Place.TRACEBACK)
                || moves(head, GOROUTINE, Place.GO_PANIC);
        return begins && matches(REPORTS_FAILURE, new RegexInput().reset(firstLine));
    }

    private boolean moves(RegexInput head, Regex pattern, Place next) {
        boolean matched = matches(pattern, head);
        if (matched) {
            place = next;
        }
        return matched;
    }

    private static Regex compile(String pattern) {
        return Regex.compile(pattern, Regex.Option.NAMED_GROUPS_ONLY);
    }
}

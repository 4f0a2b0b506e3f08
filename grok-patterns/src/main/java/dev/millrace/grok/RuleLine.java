package dev.millrace.grok;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One line of match or support rules: a name, and a pattern that starts at an offset in the line. */
record RuleLine(boolean inSupportRules, int number, String text, String name, int patternStart) {
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    /** Reads the lines that hold a rule. Spaces at the end of a line are part of its pattern. */
    static List<RuleLine> read(String rules, boolean inSupportRules, Consumer<GrokFault> faults) {
        List<RuleLine> lines = new ArrayList<>();
        int number = 0;
        for (String text : rules.lines().toList()) {
            number++;
            int nameStart = afterBlanks(text, 0);
            if (nameStart == text.length() || text.charAt(nameStart) == '#') {
                continue;
            }
            int nameEnd = afterName(text, nameStart);
            String name = text.substring(nameStart, nameEnd);
            RuleLine line = new RuleLine(inSupportRules, number, text, name, afterBlanks(text, nameEnd));
            if (name.isEmpty() || (line.patternStart == nameEnd && nameEnd < text.length())) {
                faults.accept(line.fault(
                        nameEnd, "A rule starts with a name of letters, digits, '_' and '.', followed by a space"));
            } else if (line.patternStart == text.length()) {
                faults.accept(line.fault(nameEnd, "Rule '" + name + "' has no pattern"));
            } else {
                lines.add(line);
            }
        }
        return lines;
    }

    static int afterName(String text, int from) {
        int at = from;
        while (at < text.length()
                && (Character.isLetterOrDigit(text.charAt(at)) || "_.-".indexOf(text.charAt(at)) >= 0)) {
            at++;
        }
        return at;
    }

    static int afterBlanks(String text, int from) {
        int at = from;
        while (at < text.length() && isBlank(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isBlank(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == BYTE_ORDER_MARK;
    }

    GrokFault fault(int offset, String message) {
        return new GrokFault(inSupportRules, number, offset + 1, message);
    }
}

package dev.millrace.grok.regex;

/**
 * Where a whole match gave out: the furthest part of the pattern that was tried and never passed.
 *
 * @param textOffset where in the text that part was first tried
 * @param patternFrom the start of the part; the pattern's length if all of it matched and text was left over
 */
public record Mismatch(int textOffset, int patternFrom, int patternTo) {
    /** Reads the probes of a run that has just failed. */
    static Mismatch of(Syntax probed, RegexInput input) {
        int furthest = RegexInput.START;
        Syntax.Span blamed = probed.probes().get(0);
        int register = 2 * probed.groupNames().size();
        for (Syntax.Span part : probed.probes()) {
            int triedAt = input.registers[register++];
            int passedAt = input.registers[register++];
            if (passedAt < 0 && triedAt >= furthest) {
                furthest = triedAt;
                blamed = part;
            }
        }
        return new Mismatch(input.offsetOf(furthest), blamed.from(), blamed.to());
    }
}

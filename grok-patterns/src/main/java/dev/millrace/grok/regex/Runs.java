package dev.millrace.grok.regex;

import static dev.millrace.grok.regex.Interpreter.FAILED;

import org.jspecify.annotations.Nullable;

/** Finds the places where a repeated character class can end. Each character looked at is charged to the budget. */
final class Runs {
    private Runs() {}

    /**
     * The last position at which a run that starts here may end.
     *
     * <p>A run of any characters that has failed from one position would fail from every later one, so it leaves a
     * watermark that later tries stay below.
     */
    static int limit(Instruction run, RegexInput input, int from) {
        if (run.register == Instruction.NO_REGISTER) {
            return run.max >= input.end - from ? input.end : from + run.max;
        }
        int watermark = input.registers[run.register];
        int limit = watermark < 0 ? input.end : watermark - 1;
        if (from + run.min <= limit) {
            input.registers[run.register] = from + run.min;
        }
        return limit;
    }

    /** {@link #longest} for the commonest case: a possessive run, not memoised. */
    static int possess(Step run, RegexInput input, int from) {
        int end = skip(run.chars, input, from, from + Math.min(run.max, input.end - from));
        return end - from < run.min ? FAILED : end;
    }

    static int longest(Instruction run, RegexInput input, int from, @Nullable Visits visits) {
        int limit = limit(run, input, from);
        if (from + run.min > limit) {
            return FAILED;
        }
        if (visits != null && isMemoized(run)) {
            if (run.max == Node.UNBOUNDED) {
                return longestUnvisited(run, input, from, visits);
            }
            if (!visits.isFirst(run, from)) {
                return FAILED;
            }
        }
        int end = skip(run.chars, input, from, limit);
        return end - from < run.min ? FAILED : end;
    }

    private static int longestUnvisited(Instruction run, RegexInput input, int from, Visits visits) {
        int shortest = from + run.min;
        if (skip(run.chars, input, from, shortest) < shortest) {
            return FAILED;
        }
        for (int at = shortest; visits.isFirst(run, at); at++) {
            input.budget--;
            if (!run.chars.has(input, input.bytes, at)) {
                return at;
            }
            shortest = run.op == Instruction.POSSESSIVE ? shortest : at + 1;
        }
        return shortest > from + run.min ? shortest - 1 : FAILED;
    }

    /** The last position in a range at which what follows the run can start. */
    static int giveBack(Instruction run, RegexInput input, int longest, int shortest) {
        byte[] text = input.bytes;
        int at = longest;
        while (at >= shortest && !run.admits(text, at)) {
            at = run.nextByte < 0 ? at - 1 : Scans.lastIndexOf(text, at - 1, shortest, run.nextByte);
        }
        input.budget -= longest - at;
        return at >= shortest ? at : FAILED;
    }

    static int shortest(Instruction run, RegexInput input, int from, int limit, @Nullable Visits visits) {
        int shortest = from + run.min;
        if (shortest > limit || (run.min > 0 && skip(run.chars, input, from, shortest) < shortest)) {
            return FAILED;
        }
        if (visits != null && isMemoized(run) && run.max != Node.UNBOUNDED && !visits.isFirst(run, from)) {
            return FAILED;
        }
        return extend(run, input, shortest, limit, visits);
    }

    /** The next end to try after one has failed; the bound is a greedy run's shortest end, or a lazy one's limit. */
    static int retry(Instruction run, RegexInput input, int failed, int bound, @Nullable Visits visits) {
        if (run.op == Instruction.GREEDY) {
            return giveBack(run, input, failed - 1, bound);
        }
        boolean canGrow = failed < bound && run.chars.has(input, input.bytes, failed);
        return canGrow ? extend(run, input, failed + 1, bound, visits) : FAILED;
    }

    /** The first position in a range that the run reaches and at which what follows it can start. */
    private static int extend(Instruction run, RegexInput input, int from, int limit, @Nullable Visits visits) {
        byte[] text = input.bytes;
        Visits memo = visits != null && isMemoized(run) && run.max == Node.UNBOUNDED ? visits : null;
        if (memo == null && run.nextByte >= 0 && run.chars.scan == CharClass.Scan.EVERYTHING) {
            int found = Scans.indexOf(text, from, limit, run.nextByte);
            while (found < limit && !run.seesWord(text, found)) {
                found = Scans.indexOf(text, found + 1, limit, run.nextByte);
            }
            input.budget -= found - from;
            return run.admits(text, found) ? found : FAILED;
        }
        for (int at = from; memo == null || memo.isFirst(run, at); at++) {
            if (run.admits(text, at)) {
                return at;
            }
            input.budget--;
            if (at == limit || !run.chars.has(input, text, at)) {
                break;
            }
        }
        return FAILED;
    }

    private static int skip(CharClass chars, RegexInput input, int from, int limit) {
        if (chars.scan == CharClass.Scan.EVERYTHING) {
            return limit;
        }
        int end = chars.skip(input, input.bytes, from, limit);
        input.budget -= end - from;
        return end;
    }

    private static boolean isMemoized(Instruction run) {
        return run.memoizable && run.register == Instruction.NO_REGISTER;
    }
}

package dev.millrace.grok.regex;

import java.util.List;

/** Works out which bytes each instruction can start at, and uses that to guard choices and to remove them. */
final class Optimizer {
    private Optimizer() {}

    static void optimize(List<Instruction> instructions) {
        // Successors come earlier in the list, so only loops need another pass.
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Instruction instruction : instructions) {
                ByteSet first = firstOf(instruction).or(instruction.first);
                changed |= !first.equals(instruction.first);
                instruction.first = first;
            }
        }

        for (Instruction instruction : instructions) {
            if (instruction.isRun() && onlyLongestCanMatch(instruction)) {
                instruction.op = Instruction.POSSESSIVE;
                instruction.register = Instruction.NO_REGISTER;
            } else if (instruction.isRun() || instruction.op == Instruction.SPLIT) {
                guard(instruction);
            }
        }
    }

    private static void guard(Instruction choice) {
        choice.nextGuard = SharedTables.guardOf(choice.next.first);
        choice.otherGuard = SharedTables.guardOf(choice.other.first);
        choice.nextByte = choice.next.first.single();
        Instruction after = afterSaves(choice.next);
        while (after.op == Instruction.ATOMIC || (after.op == Instruction.LOOK_AHEAD && !after.negated)) {
            after = afterSaves(after.other);
        }
        if (after.op == Instruction.LITERAL) {
            choice.word = after.word;
            choice.wordMask = after.wordMask;
        }
    }

    private static Instruction afterSaves(Instruction from) {
        Instruction at = from;
        while (at.op == Instruction.SAVE || at.op == Instruction.SAVE_UNDOABLY) {
            at = at.next;
        }
        return at;
    }

    private static ByteSet firstOf(Instruction at) {
        ByteSet next = at.next.first;
        return switch (at.op) {
            case Instruction.LITERAL, Instruction.ONE -> at.chars.bytes;
            case Instruction.POSSESSIVE, Instruction.GREEDY, Instruction.LAZY ->
                at.min > 0 ? at.chars.bytes : at.chars.bytes.or(next);
            case Instruction.SPLIT, Instruction.EXIT_IF_EMPTY -> next.or(at.other.first);
            case Instruction.PEEK ->
                at.min < 0 ? next : next.closed().and(at.negated ? ByteSet.outside(at.chars.set) : at.chars.bytes);
            case Instruction.ATOMIC -> at.other.first.followedBy(next);
            case Instruction.LOOK_AHEAD -> at.negated ? next : next.closed().and(at.other.first.closed());
            case Instruction.PROBE -> ByteSet.ALL;
            case Instruction.ACCEPT -> ByteSet.ONLY_OPEN;
            default -> next;
        };
    }

    private static boolean onlyLongestCanMatch(Instruction run) {
        if (run.op == Instruction.POSSESSIVE
                || run.chars.bytes.and(run.next.first.closed()).isEmpty()) {
            return true;
        }
        Instruction after = afterSaves(run.next);
        if (after.op == Instruction.WORD_BOUNDARY && !after.negated) {
            return run.min > 0 && run.chars.bytes.without(CharClass.WORD.bytes).isEmpty();
        }
        return after.op == Instruction.ACCEPT && run.op == Instruction.GREEDY;
    }
}

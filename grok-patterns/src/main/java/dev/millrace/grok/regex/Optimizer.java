package dev.millrace.grok.regex;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
        Map<ByteSet, boolean[]> tables = new HashMap<>();
        for (Instruction instruction : instructions) {
            if (instruction.isRun() && onlyLongestCanMatch(instruction)) {
                instruction.op = Instruction.POSSESSIVE;
                instruction.register = Instruction.NO_REGISTER;
            } else if (instruction.isRun() || instruction.op == Instruction.SPLIT) {
                ByteSet next = instruction.next.first.closed();
                instruction.nextGuard = tables.computeIfAbsent(next, ByteSet::toTable);
                instruction.nextByte = next.single();
                instruction.otherGuard = tables.computeIfAbsent(instruction.other.first.closed(), ByteSet::toTable);
            }
        }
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
        Instruction after = run.next;
        while (after.op == Instruction.SAVE || after.op == Instruction.SAVE_UNDOABLY) {
            after = after.next;
        }
        if (after.op == Instruction.WORD_BOUNDARY && !after.negated) {
            return run.min > 0 && run.chars.bytes.without(CharClass.WORD.bytes).isEmpty();
        }
        return after.op == Instruction.ACCEPT && run.op == Instruction.GREEDY;
    }
}

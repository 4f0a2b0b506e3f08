package dev.millrace.grok.regex;

import dev.millrace.grok.value.Latin1;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the interpreter does in one turn: a lead-in of characters and saves that involves no choice, then one
 * instruction. Where many rules run in turn, each turn costs a mispredicted branch and often a cache miss, so the
 * lead-in has no branches, and what the common instructions need is copied here.
 */
final class Step {
    /** The operation of a step that is all lead-in. */
    static final int NOTHING = -1;

    /** Takes the saves that a lead-in lacks. It is the end of the match, which is set afterwards. */
    static final int SPARE_REGISTER = 1;

    private static final long HIGH_BITS = 0x8080808080808080L;

    int id = -1;
    Step next = this;
    Step other = this;

    Instruction instruction;
    byte op = NOTHING;
    CharClass chars = CharClass.ANY;
    int min;
    int max;
    boolean negated;
    boolean[] nextGuard;
    boolean[] otherGuard;

    /** How many characters the lead-in takes, at most eight. */
    byte length;

    /** Up to two saves, each at a distance from the start of the lead-in. */
    int firstRegister = SPARE_REGISTER;

    int secondRegister = SPARE_REGISTER;
    byte firstOffset;
    byte secondOffset;
    boolean undoable;

    /** A byte for each character of the lead-in: the lowest that it may be. */
    private long lowest;

    /** Likewise the highest, with the high bit set to mark the byte as part of the lead-in. */
    private long highest;

    private Step(Instruction first) {
        Instruction at = first;
        while (absorbs(at)) {
            at = at.next;
        }
        instruction = at;
        negated = at.negated;
        nextGuard = at.nextGuard;
        otherGuard = at.otherGuard;
        if (!isFixedText(at) && at.op != Instruction.SAVE && at.op != Instruction.SAVE_UNDOABLY) {
            op = (byte) at.op;
            chars = at.chars;
            min = at.min;
            max = at.max;
        }
    }

    /** The steps of a graph, by id. The first is its start, and each is followed by its next where that can be. */
    static Step[] allFrom(Instruction start, int instructions) {
        List<Step> steps = new ArrayList<>();
        @Nullable Step[] byFirst = new Step[instructions];
        Deque<Step> unlinked = new ArrayDeque<>(List.of(startingAt(start, byFirst)));
        while (!unlinked.isEmpty()) {
            Step step = unlinked.pop();
            if (step.id < 0) {
                step.id = steps.size();
                steps.add(step);
                Instruction at = step.instruction;
                boolean acts = step.op != NOTHING;
                step.next = startingAt(acts ? endsWord(at) ? at.next.next : at.next : at, byFirst);
                step.other = acts && at.other != at ? startingAt(at.other, byFirst) : step;
                unlinked.push(step.other);
                unlinked.push(step.next);
            }
        }
        return steps.toArray(new Step[0]);
    }

    /** Whether the characters of the lead-in are at a position. */
    boolean leadsIn(byte[] text, int at) {
        long bytes = Latin1.word(text, at);
        // Subtracting keeps the high bit of each byte that was no smaller.
        long inRange = ((bytes | HIGH_BITS) - lowest) & ((highest | HIGH_BITS) - (bytes & ~HIGH_BITS)) & ~bytes;
        return (~inRange & highest & HIGH_BITS) == 0;
    }

    private static Step startingAt(Instruction first, @Nullable Step[] byFirst) {
        Step step = byFirst[first.id];
        if (step == null) {
            step = new Step(first);
            byFirst[first.id] = step;
        }
        return step;
    }

    /** Adds an instruction to the lead-in, if it can be part of one and there is room. */
    private boolean absorbs(Instruction at) {
        if (at.op == Instruction.SAVE || at.op == Instruction.SAVE_UNDOABLY) {
            return absorbsSave(at);
        }
        if (!isFixedText(at)) {
            return startsWord(at);
        }
        int count = at.op == Instruction.ONE ? 1 : at.min;
        if (length + count > Long.BYTES) {
            return false;
        }
        for (int i = 0; i < count; i++, length++) {
            boolean literal = at.op == Instruction.LITERAL;
            long character = at.word >>> Byte.SIZE * i & 0xFF;
            lowest |= (literal ? character : at.chars.set.first(0)) << Byte.SIZE * length;
            highest |= ((literal ? character : at.chars.set.last(0)) | 0x80) << Byte.SIZE * length;
        }
        return true;
    }

    private boolean absorbsSave(Instruction save) {
        if (firstRegister == SPARE_REGISTER) {
            firstRegister = save.register;
            firstOffset = length;
        } else if (secondRegister == SPARE_REGISTER) {
            secondRegister = save.register;
            secondOffset = length;
        } else {
            return false;
        }
        undoable |= save.op == Instruction.SAVE_UNDOABLY;
        return true;
    }

    /** Whether it takes up to eight characters, each out of one range of ASCII. */
    private static boolean isFixedText(Instruction at) {
        boolean counted = at.op == Instruction.POSSESSIVE && at.min == at.max && at.min > 0 && at.min <= Long.BYTES;
        return at.op == Instruction.LITERAL
                || (counted || at.op == Instruction.ONE)
                        && at.chars.set.rangeCount() == 1
                        && !at.chars.set.hasNonAscii();
    }

    /** Whether it is a word boundary that must hold: the lead-in ends outside a word, and only a word can follow. */
    private boolean startsWord(Instruction at) {
        if (at.op != Instruction.WORD_BOUNDARY || at.negated || length == 0) {
            return false;
        }
        int shift = Byte.SIZE * (length - 1);
        int last = (int) (lowest >>> shift & 0x7F);
        return last == (highest >>> shift & 0x7F)
                && !CharClass.WORD.table[last]
                && at.next.first.closed().without(CharClass.WORD.bytes).isEmpty();
    }

    /** Whether it takes the whole of a word, so that the word boundary after it must hold. */
    private static boolean endsWord(Instruction at) {
        return at.op == Instruction.POSSESSIVE
                && at.min > 0
                && at.max == Node.UNBOUNDED
                && at.next.op == Instruction.WORD_BOUNDARY
                && !at.next.negated
                && at.chars.set.equals(CharSet.WORD);
    }
}

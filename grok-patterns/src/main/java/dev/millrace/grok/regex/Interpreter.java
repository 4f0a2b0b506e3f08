package dev.millrace.grok.regex;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Walks an instruction graph with a stack of its own, so that only the nesting of atomic groups uses the thread's. */
final class Interpreter {
    static final int FAILED = -1;

    /** A choice is its instruction's id and two positions; an undo is the inverted register and its old value. */
    private static final int FRAME = 3;

    private static final int INITIAL_STACK = 128 * FRAME;
    private static final int KEPT_STACK = 16 * 1024 * FRAME;
    private static final int MAX_STACK = 1024 * 1024 * FRAME;

    private final RegexInput input;
    private int[] stack = new int[INITIAL_STACK];

    Interpreter(RegexInput input) {
        this.input = input;
    }

    /** Returns the end of the match or {@link #FAILED}; neither means anything once the budget is spent. */
    int run(Program program, int from, @Nullable Visits visits) {
        int end = run(program.instructions, program.start, from, 0, visits);
        if (stack.length > KEPT_STACK) {
            stack = new int[INITIAL_STACK];
        }
        return end;
    }

    private int run(Instruction[] all, Instruction start, int from, int base, @Nullable Visits visits) {
        RegexInput input = this.input;
        byte[] text = input.bytes;
        int[] registers = input.registers;
        Instruction at = start;
        int position = from;
        int top = base;
        while (--input.budget >= 0) {
            Instruction next = at.next;
            switch (at.op) {
                case Instruction.LITERAL -> position = at.seesWord(text, position) ? position + at.min : FAILED;
                case Instruction.ONE -> position = at.chars.has(input, text, position) ? position + 1 : FAILED;
                case Instruction.POSSESSIVE ->
                    position = visits == null
                            ? Runs.possess(at, input, position)
                            : Runs.longest(at, input, position, visits);
                case Instruction.GREEDY -> {
                    int shortest = position + at.min;
                    position = Runs.giveBack(at, input, Runs.longest(at, input, position, visits), shortest);
                    top = position > shortest ? push(top, at.id, position, shortest) : top;
                }
                case Instruction.LAZY -> {
                    int limit = Runs.limit(at, input, position);
                    position = Runs.shortest(at, input, position, limit, visits);
                    top = position >= 0 && position < limit ? push(top, at.id, position, limit) : top;
                }
                case Instruction.SPLIT -> {
                    if (visits != null && at.memoizable && !visits.isFirst(at, position)) {
                        position = FAILED;
                    } else if (!at.admits(text, position)) {
                        next = at.other;
                    } else if (at.otherGuard[text[position] & 0xFF]) {
                        top = push(top, at.id, position, 0);
                    }
                }
                case Instruction.SAVE -> registers[at.register] = position;
                case Instruction.SAVE_UNDOABLY -> {
                    top = push(top, ~at.register, registers[at.register], 0);
                    registers[at.register] = position;
                }
                case Instruction.PEEK ->
                    position = at.chars.has(input, text, position + at.min) != at.negated ? position : FAILED;
                case Instruction.WORD_BOUNDARY ->
                    position = Scans.isWordBoundary(text, position) != at.negated ? position : FAILED;
                case Instruction.ATOMIC, Instruction.LOOK_AHEAD, Instruction.LOOK_BEHIND -> {
                    for (int register : at.innerRegisters) {
                        top = push(top, ~register, registers[register], 0);
                    }
                    input.budget -= at.innerRegisters.length;
                    position = matchApart(all, at, position, top);
                }
                case Instruction.AT_REGISTER -> position = registers[at.register] == position ? position : FAILED;
                case Instruction.EXIT_IF_EMPTY -> next = registers[at.register] == position ? at.other : next;
                case Instruction.PROBE ->
                    registers[at.register] = registers[at.register] < 0 ? position : registers[at.register];
                default -> {
                    return position;
                }
            }
            while (position < 0) {
                if (top == base || input.budget < 0) {
                    return FAILED;
                }
                top -= FRAME;
                int id = stack[top];
                if (id < 0) {
                    registers[~id] = stack[top + 1];
                } else if (all[id].op == Instruction.SPLIT) {
                    next = all[id].other;
                    position = stack[top + 1];
                } else {
                    next = all[id].next;
                    position = Runs.retry(all[id], input, stack[top + 1], stack[top + 2], visits);
                    stack[top + 1] = position;
                    top += position >= 0 && position != stack[top + 2] ? FRAME : 0;
                }
            }
            at = next;
        }
        return FAILED;
    }

    private int matchApart(Instruction[] all, Instruction at, int position, int top) {
        int end = at.op == Instruction.LOOK_BEHIND
                ? matchBehind(all, at, position, top)
                : run(all, at.other, position, top, null);
        if (at.op == Instruction.ATOMIC) {
            return end;
        }
        return (end >= 0) != at.negated ? position : FAILED;
    }

    private int matchBehind(Instruction[] all, Instruction at, int position, int top) {
        input.registers[at.register] = position;
        int longest = Math.min(at.max, position - RegexInput.START);
        int end = FAILED;
        for (int length = at.min; length <= longest && end < 0 && input.budget >= 0; length++) {
            end = run(all, at.other, position - length, top, null);
        }
        return end;
    }

    private int push(int top, int id, int first, int second) {
        if (top == stack.length && !grow()) {
            return top;
        }
        int[] frames = stack;
        frames[top] = id;
        frames[top + 1] = first;
        frames[top + 2] = second;
        return top + FRAME;
    }

    private boolean grow() {
        if (stack.length >= MAX_STACK) {
            input.exhaust();
            return false;
        }
        stack = Arrays.copyOf(stack, 2 * stack.length);
        return true;
    }
}

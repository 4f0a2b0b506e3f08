package dev.millrace.grok.regex;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Walks a program's steps with a stack of its own, so that only the nesting of atomic groups uses the thread's. */
final class Interpreter {
    static final int FAILED = -1;

    /** A choice is its step's id and two positions; an undo is the inverted register and its old value. */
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
        int end = run(program.steps, program.steps[0], from, 0, visits);
        if (stack.length > KEPT_STACK) {
            stack = new int[INITIAL_STACK];
        }
        return end;
    }

    private int run(Step[] all, Step start, int from, int base, @Nullable Visits visits) {
        RegexInput input = this.input;
        byte[] text = input.bytes;
        int[] registers = input.registers;
        Step step = start;
        int position = from;
        int top = base;
        while (--input.budget >= 0) {
            Step next = step.next;
            if (!step.leadsIn(text, position)) {
                position = FAILED;
            } else {
                if (step.undoable) {
                    top = keepRegisters(step, top);
                }
                registers[step.firstRegister] = position + step.firstOffset;
                registers[step.secondRegister] = position + step.secondOffset;
                position += step.length;
                Instruction at = step.instruction;
                switch (step.op) {
                    case Step.NOTHING -> {}
                    case Instruction.ONE -> position = step.chars.has(input, text, position) ? position + 1 : FAILED;
                    case Instruction.POSSESSIVE ->
                        position = visits == null
                                ? Runs.possess(step, input, position)
                                : Runs.longest(at, input, position, visits);
                    case Instruction.GREEDY -> {
                        int shortest = position + at.min;
                        position = Runs.giveBack(at, input, Runs.longest(at, input, position, visits), shortest);
                        top = position > shortest ? push(top, step.id, position, shortest) : top;
                    }
                    case Instruction.LAZY -> {
                        int limit = Runs.limit(at, input, position);
                        position = Runs.shortest(at, input, position, limit, visits);
                        top = position >= 0 && position < limit ? push(top, step.id, position, limit) : top;
                    }
                    case Instruction.SPLIT -> {
                        if (visits != null && at.memoizable && !visits.isFirst(at, position)) {
                            position = FAILED;
                        } else if (!step.nextGuard[text[position] & 0xFF] || !next.leadsIn(text, position)) {
                            next = step.other;
                        } else if (step.otherGuard[text[position] & 0xFF]) {
                            top = push(top, step.id, position, 0);
                        }
                    }
                    case Instruction.PEEK ->
                        position = step.chars.has(input, text, position + step.min) != step.negated ? position : FAILED;
                    case Instruction.WORD_BOUNDARY ->
                        position = Scans.isWordBoundary(text, position) != step.negated ? position : FAILED;
                    case Instruction.ATOMIC, Instruction.LOOK_AHEAD, Instruction.LOOK_BEHIND -> {
                        for (int register : at.innerRegisters) {
                            top = push(top, ~register, registers[register], 0);
                        }
                        input.budget -= at.innerRegisters.length;
                        position = matchApart(all, step, position, top);
                    }
                    case Instruction.AT_REGISTER -> position = registers[at.register] == position ? position : FAILED;
                    case Instruction.EXIT_IF_EMPTY -> next = registers[at.register] == position ? step.other : next;
                    case Instruction.PROBE ->
                        registers[at.register] = registers[at.register] < 0 ? position : registers[at.register];
                    default -> {
                        return position;
                    }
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
                    position = Runs.retry(all[id].instruction, input, stack[top + 1], stack[top + 2], visits);
                    stack[top + 1] = position;
                    top += position >= 0 && position != stack[top + 2] ? FRAME : 0;
                }
            }
            step = next;
        }
        return FAILED;
    }

    private int keepRegisters(Step step, int top) {
        int above = push(top, ~step.firstRegister, input.registers[step.firstRegister], 0);
        return step.secondRegister == Step.SPARE_REGISTER
                ? above
                : push(above, ~step.secondRegister, input.registers[step.secondRegister], 0);
    }

    private int matchApart(Step[] all, Step step, int position, int top) {
        int end = step.op == Instruction.LOOK_BEHIND
                ? matchBehind(all, step, position, top)
                : run(all, step.other, position, top, null);
        if (step.op == Instruction.ATOMIC) {
            return end;
        }
        return (end >= 0) != step.instruction.negated ? position : FAILED;
    }

    private int matchBehind(Step[] all, Step step, int position, int top) {
        input.registers[step.instruction.register] = position;
        int longest = Math.min(step.max, position - RegexInput.START);
        int end = FAILED;
        for (int length = step.min; length <= longest && end < 0 && input.budget >= 0; length++) {
            end = run(all, step.other, position - length, top, null);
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

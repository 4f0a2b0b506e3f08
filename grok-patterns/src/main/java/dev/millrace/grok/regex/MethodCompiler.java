package dev.millrace.grok.regex;

import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;
import static org.objectweb.asm.Opcodes.IRETURN;

import dev.millrace.grok.value.Latin1;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/**
 * Writes one method: the instructions that can be reached only through its first one, as far as they fit.
 *
 * <p>The code of an instruction contains that of its successors. It never falls through: it returns the end of the
 * match, or jumps to the label at which the last choice before it is taken back.
 */
final class MethodCompiler {
    /** Keeps methods far below the 8,000 bytes past which HotSpot compiles none. */
    private static final int MAX_INSTRUCTIONS = 32;

    private static final int STEPS_PER_CALL = 4;

    private final ClassCompiler owner;
    private final Code code;
    private int written;

    MethodCompiler(ClassCompiler owner, Code code) {
        this.owner = owner;
        this.code = code;
    }

    void write(Instruction first) {
        Label failure = new Label();
        code.input().number(STEPS_PER_CALL).load(Code.DEPTH).invoke(RegexInput.class, "enter");
        code.jumpIf(false, failure);
        inline(first, failure);
        code.mark(failure).number(Interpreter.FAILED).op(IRETURN);
    }

    private void goOn(Instruction next, Label failure) {
        if (next.op == Instruction.ACCEPT || (!owner.isJoin(next) && written < MAX_INSTRUCTIONS)) {
            inline(next, failure);
        } else {
            code.call(next).moveOrJump(failure).position().op(IRETURN);
        }
    }

    private void inline(Instruction at, Label failure) {
        written += 1 + at.innerRegisters.length;
        switch (at.op) {
            case Instruction.ACCEPT -> code.position().op(IRETURN);
            case Instruction.SPLIT -> split(at, failure);
            case Instruction.EXIT_IF_EMPTY -> {
                Label empty = new Label();
                code.register(at.register).position().jump(IF_ICMPEQ, empty);
                goOn(at.next, failure);
                code.mark(empty);
                goOn(at.other, failure);
            }
            case Instruction.SAVE_UNDOABLY -> undoably(at, new int[] {at.register}, failure);
            case Instruction.ATOMIC, Instruction.LOOK_AHEAD -> undoably(at, at.innerRegisters, failure);
            case Instruction.GREEDY, Instruction.LAZY -> goOn(at.next, new RunCompiler(code, at).withRetries(failure));
            default -> {
                step(at, failure);
                goOn(at.next, failure);
            }
        }
    }

    /** An instruction with one way on. */
    private void step(Instruction at, Label failure) {
        switch (at.op) {
            case Instruction.LITERAL -> literal(at, failure);
            case Instruction.ONE ->
                code.isMember(at.chars, 0).jumpIf(false, failure).advance(1);
            case Instruction.POSSESSIVE -> new RunCompiler(code, at).longest(failure);
            case Instruction.SAVE, Instruction.SAVE_UNDOABLY -> code.setRegister(at.register, Code.POSITION);
            case Instruction.PEEK -> code.isMember(at.chars, at.min).jumpIf(at.negated, failure);
            case Instruction.WORD_BOUNDARY ->
                code.text().position().invoke(Scans.class, "isWordBoundary").jumpIf(at.negated, failure);
            case Instruction.ATOMIC -> code.call(at.other).moveOrJump(failure);
            case Instruction.LOOK_AHEAD -> code.call(at.other).jump(at.negated ? Opcodes.IFGE : IFLT, failure);
            default -> throw new IllegalStateException("No bytecode for instruction " + at.op);
        }
    }

    private void undoably(Instruction at, int[] registers, Label failure) {
        int[] oldValues = new int[registers.length];
        for (int i = 0; i < registers.length; i++) {
            oldValues[i] = code.register(registers[i]).keep();
        }
        Label undo = new Label();
        step(at, undo);
        goOn(at.next, undo);
        code.mark(undo);
        for (int i = 0; i < registers.length; i++) {
            code.setRegister(registers[i], oldValues[i]);
        }
        code.jump(GOTO, failure);
    }

    private void split(Instruction at, Label failure) {
        Label other = new Label();
        int start = code.position().keep();
        code.lookUp(at.nextGuard, 0).jumpIf(false, other);
        goOn(at.next, other);
        code.mark(other).load(start).store(Code.POSITION);
        code.lookUp(at.otherGuard, 0).jumpIf(false, failure);
        goOn(at.other, failure);
    }

    private void literal(Instruction at, Label failure) {
        if (at.min == 1) {
            code.byteAt(0).number((int) at.word).jump(IF_ICMPNE, failure);
        } else {
            code.text()
                    .position()
                    .invoke(Latin1.class, "word")
                    .longNumber(at.wordMask)
                    .op(Opcodes.LAND);
            code.longNumber(at.word).op(Opcodes.LCMP).jump(Opcodes.IFNE, failure);
        }
        code.advance(at.min);
    }
}

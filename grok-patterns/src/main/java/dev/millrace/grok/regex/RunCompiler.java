package dev.millrace.grok.regex;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPGT;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.POP;

import org.objectweb.asm.Label;

/** Writes the code of a repeated character class. The first try is specialised; later ones go through {@link Runs}. */
final class RunCompiler {
    private static final int MAX_UNROLLED = 4;

    private final Code code;
    private final Instruction run;

    RunCompiler(Code code, Instruction run) {
        this.code = code;
        this.run = run;
    }

    /** Moves to the first end to try, and returns the label at which the next one is tried. */
    Label withRetries(Label failure) {
        int bound = run.op == Instruction.GREEDY ? greedy(failure) : lazy(failure);
        int tried = code.position().keep();
        Label retry = new Label();
        Label attempt = new Label();
        code.jump(GOTO, attempt).mark(retry).number(2).spend().jumpIf(false, failure);
        code.constant(run).input().load(tried).load(bound).op(ACONST_NULL).invoke(Runs.class, "retry");
        code.moveOrJump(failure).mark(attempt).position().store(tried);
        return retry;
    }

    void longest(Label failure) {
        if (run.max <= MAX_UNROLLED) {
            unrolled(failure);
            return;
        }
        int from = code.position().keep();
        if (run.chars.scan == CharClass.Scan.TABLE) {
            tableLoop(from);
        } else {
            scan(limit().keep(), failure);
        }
        if (run.chars.scan != CharClass.Scan.EVERYTHING) {
            charge(from);
        }
        code.position().load(from).plus(run.min).jump(IF_ICMPLT, failure);
    }

    private int greedy(Label failure) {
        int shortest = code.position().plus(run.min).keep();
        longest(failure);
        Label found = new Label();
        code.lookUp(run.nextGuard, 0).jumpIf(true, found);
        code.constant(run).input().position().load(shortest).invoke(Runs.class, "giveBack");
        code.moveOrJump(failure).mark(found);
        return shortest;
    }

    private int lazy(Label failure) {
        int limit = limit().keep();
        if (run.chars.scan == CharClass.Scan.EVERYTHING && run.nextByte >= 0) {
            int from = code.position().plus(run.min).keep();
            code.load(from).load(limit).jump(IF_ICMPGT, failure);
            code.text().load(from).load(limit).number(run.nextByte).invoke(Scans.class, "indexOf");
            code.store(Code.POSITION);
            charge(from);
            code.byteAt(0).number(run.nextByte).jump(IF_ICMPNE, failure);
        } else {
            code.constant(run).input().position().load(limit).op(ACONST_NULL).invoke(Runs.class, "shortest");
            code.moveOrJump(failure);
        }
        return limit;
    }

    private void unrolled(Label failure) {
        Label done = new Label();
        for (int i = 0; i < run.max; i++) {
            code.isMember(run.chars, 0)
                    .jumpIf(false, i < run.min ? failure : done)
                    .advance(1);
        }
        code.mark(done);
    }

    private void tableLoop(int from) {
        Label loop = new Label();
        Label done = new Label();
        code.mark(loop).lookUp(run.chars.table, 0).jumpIf(false, done);
        if (run.max != Node.UNBOUNDED) {
            code.position().load(from).plus(run.max).jump(IF_ICMPEQ, done);
        }
        code.advance(1).jump(GOTO, loop).mark(done);
    }

    private void scan(int limit, Label failure) {
        code.position().load(limit).jump(IF_ICMPGT, failure);
        switch (run.chars.scan) {
            case EVERYTHING -> code.load(limit);
            case ALL_BUT_ONE ->
                code.text().position().load(limit).number(run.chars.excluded).invoke(Scans.class, "indexOf");
            case VISIBLE ->
                code.text().position().load(limit).constant(run.chars.table).invoke(Scans.class, "skipVisible");
            default ->
                code.constant(run.chars).input().text().position().load(limit).invoke(CharClass.class, "skip");
        }
        code.store(Code.POSITION);
    }

    private Code limit() {
        return run.max == Node.UNBOUNDED && run.register == Instruction.NO_REGISTER
                ? code.textEnd()
                : code.constant(run).input().position().invoke(Runs.class, "limit");
    }

    private void charge(int from) {
        code.position().load(from).op(ISUB).spend().op(POP);
    }
}

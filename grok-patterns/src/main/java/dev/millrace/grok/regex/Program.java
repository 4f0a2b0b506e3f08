package dev.millrace.grok.regex;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An instruction graph, the budgets under which it runs, and its bytecode once it has run often. */
final class Program {
    private static final int QUICK_STEPS = 2_000;
    private static final int QUICK_STEPS_PER_CHARACTER = 24;
    private static final int STEPS_PER_CHARACTER_AND_WATERMARK = 4;
    private static final int MEMOIZED_STEPS = 1_000_000;
    private static final int MEMOIZED_STEPS_PER_CHARACTER = 400;
    private static final int MAX_STEPS = 50_000_000;
    private static final int SAMPLES_UNTIL_HOT = 20_000 / RegexInput.SAMPLE_INTERVAL;

    /** Bytecode pays only while it stays in the processor's cache, so runs with many others between don't count. */
    private static final int MAX_SAMPLES_APART = 32;

    final Instruction start;
    final Instruction[] instructions;
    final Step[] steps;
    private final boolean[] startGuard;
    private final int registers;
    private final long quickStepsPerCharacter;
    private int samples;
    private long latestSample;

    // Read without a lock: it has no state, and a thread that misses it interprets once more.
    private @Nullable CompiledProgram compiled;

    Program(Instruction start, List<Instruction> instructions, int registers, int watermarks) {
        this.start = start;
        this.instructions = instructions.toArray(new Instruction[0]);
        this.steps = Step.allFrom(start, instructions.size());
        this.startGuard = SharedTables.guardOf(start.first);
        this.registers = registers;
        this.quickStepsPerCharacter = QUICK_STEPS_PER_CHARACTER + (long) STEPS_PER_CHARACTER_AND_WATERMARK * watermarks;
    }

    Regex.Result run(RegexInput input, int from) {
        if (!startGuard[input.bytes[from] & 0xFF]) {
            return Regex.Result.NO_MATCH;
        }
        CompiledProgram code = compiled;
        if (code != null) {
            Regex.Result result = runCompiled(code, input, from);
            if (result != Regex.Result.EXHAUSTED) {
                return result;
            }
        } else if (input.isSampled()) {
            noteSample();
        }
        input.begin(registers, from, steps(QUICK_STEPS, quickStepsPerCharacter, input));
        Regex.Result result = input.finish(input.interpreter.run(this, from, null));
        return result == Regex.Result.EXHAUSTED ? runMemoized(input, from) : result;
    }

    Regex.Result runCompiled(CompiledProgram code, RegexInput input, int from) {
        input.begin(registers, from, steps(QUICK_STEPS, quickStepsPerCharacter, input));
        return input.finish(code.run(input, input.bytes, input.registers, from));
    }

    /** Never tries a choice twice at one position, which makes the work linear outside groups matched apart. */
    Regex.Result runMemoized(RegexInput input, int from) {
        input.begin(registers, from, steps(MEMOIZED_STEPS, MEMOIZED_STEPS_PER_CHARACTER, input));
        return input.finish(input.interpreter.run(this, from, new Visits(instructions.length, input)));
    }

    boolean isCompiled() {
        return compiled != null;
    }

    private synchronized void noteSample() {
        long previous = latestSample;
        latestSample = HotPrograms.countSample();
        if (latestSample - previous > MAX_SAMPLES_APART) {
            return;
        }
        if (++samples % SAMPLES_UNTIL_HOT == 0 && compiled == null && ClassCompiler.canCompile(this)) {
            compiled = HotPrograms.compile(this);
        }
    }

    private static int steps(int fixed, long perCharacter, RegexInput input) {
        return (int) Math.min(fixed + perCharacter * input.end, MAX_STEPS);
    }
}

package dev.millrace.grok.regex;

import java.lang.ref.Cleaner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Caps the number of programs that exist as bytecode. Each costs metaspace, code cache and compiler time, and many of
 * them in turn run slower than the interpreter. A place is free again once its program is collected.
 */
final class HotPrograms {
    private static final int MAX_COMPILED = 64;
    private static final Cleaner CLEANER = Cleaner.create();
    private static final AtomicInteger COMPILED = new AtomicInteger();
    private static final AtomicLong SAMPLES = new AtomicLong();

    private HotPrograms() {}

    /** Counts a sample of the interpreter's runs, and returns how many there have been of all programs. */
    static long countSample() {
        return SAMPLES.incrementAndGet();
    }

    /** Null while all places are taken. */
    static @Nullable CompiledProgram compile(Program program) {
        if (COMPILED.getAndUpdate(count -> Math.min(count + 1, MAX_COMPILED)) == MAX_COMPILED) {
            return null;
        }
        CLEANER.register(program, COMPILED::decrementAndGet);
        return ClassCompiler.compile(program);
    }
}

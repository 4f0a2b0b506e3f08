package dev.millrace.grok.regex;

/** A program as bytecode. It backtracks by returning from calls, and spends its budget rather than nest them deeply. */
interface CompiledProgram {
    /** Answers as {@link Interpreter#run} does. */
    int run(RegexInput input, byte[] text, int[] registers, int from);
}

package dev.millrace.grok.regex;

import dev.millrace.grok.value.Latin1;

/** A node of the graph that the interpreter walks and that bytecode is made from. Fixed once its program is built. */
final class Instruction {
    // Plain numbers, because a switch on an enum costs the interpreter two more loads for each step.
    /** The {@link #min} characters of {@link #word}. */
    static final int LITERAL = 0;
    /** One member of {@link #chars}. */
    static final int ONE = 1;
    /** From {@link #min} to {@link #max} members of {@link #chars}, never given back. */
    static final int POSSESSIVE = 2;
    /** The same, most first. */
    static final int GREEDY = 3;
    /** The same, fewest first. */
    static final int LAZY = 4;
    /** Tries {@link #next}, then {@link #other}. */
    static final int SPLIT = 5;
    /** Stores the position in {@link #register}, where every match passes and so overwrites a stale value. */
    static final int SAVE = 6;
    /** Stores the position in {@link #register}, and takes that back on failure. */
    static final int SAVE_UNDOABLY = 7;
    /** Tests the character at the distance {@link #min}, 0 or -1, against {@link #chars}. */
    static final int PEEK = 8;

    static final int WORD_BOUNDARY = 9;
    /** Matches {@link #other} apart, and goes on from its end. */
    static final int ATOMIC = 10;
    /** Matches {@link #other} apart, and goes on from here. */
    static final int LOOK_AHEAD = 11;
    /** Matches {@link #other} from {@link #min} to {@link #max} characters back, with the position in the register. */
    static final int LOOK_BEHIND = 12;
    /** Holds at the position in {@link #register}. */
    static final int AT_REGISTER = 13;
    /** Leaves a loop by {@link #other} if its round, begun at {@link #register}, consumed nothing. */
    static final int EXIT_IF_EMPTY = 14;
    /** Stores the position in {@link #register} the first time only. */
    static final int PROBE = 15;
    /** The end of the pattern, or of a group that is matched apart. */
    static final int ACCEPT = 16;

    static final int NO_REGISTER = -1;

    private static final int[] NO_REGISTERS = {};
    private static final boolean[] NO_TABLE = {};

    final int id;
    int op;
    Instruction next = this;
    Instruction other = this;

    CharClass chars = CharClass.ANY;
    int min;
    int max;
    boolean negated;

    /** For a run of any characters, its watermark: the lowest position from which it has been tried. */
    int register = NO_REGISTER;

    /** What a group that is matched apart may leave changed. */
    int[] innerRegisters = NO_REGISTERS;

    /** Whether a second visit at a position must fail as the first did, which isn't so inside atomic groups. */
    boolean memoizable;

    /** Holds the start of this round of the innermost enclosing loop whose body can be empty. */
    int roundStart = NO_REGISTER;

    /** The bytes at which this instruction can lead to a match. */
    ByteSet first = ByteSet.NONE;

    /** {@link #first} of {@link #next} and of {@link #other}, as tables. */
    boolean[] nextGuard = NO_TABLE;

    boolean[] otherGuard = NO_TABLE;

    /** The only character that {@link #nextGuard} admits, or -1. */
    int nextByte = -1;

    /** Up to eight bytes under a mask: those of a literal, or those that must follow a choice. */
    long word;

    long wordMask;

    Instruction(int id, int op) {
        this.id = id;
        this.op = op;
    }

    boolean seesWord(byte[] text, int at) {
        return (Latin1.word(text, at) & wordMask) == word;
    }

    /** Whether {@link #next} has a chance at a position. */
    boolean admits(byte[] text, int at) {
        return nextGuard[text[at] & 0xFF] && seesWord(text, at);
    }

    boolean isRun() {
        return op == POSSESSIVE || op == GREEDY || op == LAZY;
    }
}

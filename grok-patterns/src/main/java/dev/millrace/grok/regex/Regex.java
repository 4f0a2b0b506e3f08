package dev.millrace.grok.regex;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression in the dialect of {@code java.util.regex}, with a bound on the time and memory of each match.
 *
 * <p>Safe on any thread. A match leaves its groups in the {@link RegexInput}. Compiling only parses: instructions are
 * built at first use.
 */
public final class Regex {
    public enum Option {
        DOT_ALL,
        IGNORE_CASE,
        /** Groups without a name keep their numbers but need not be recorded. */
        NAMED_GROUPS_ONLY
    }

    public enum Result {
        MATCHED,
        NO_MATCH,
        /** The budget ran out before there was an answer. */
        EXHAUSTED
    }

    private static final long STEPS_FOR_ALL_MATCHES = 200_000_000;

    private final String pattern;
    private final Set<Option> options;
    private final List<String> groupNames;
    private final @Nullable JoniFallback fallback;

    // Filled without a lock: a program is safely published by its final fields, and building one twice is harmless.
    private final @Nullable Program[] programs = new Program[Anchoring.values().length];

    private Regex(String pattern, Set<Option> options) {
        Syntax syntax = RegexParser.parse(pattern, options);
        this.pattern = pattern;
        this.options = options;
        this.groupNames = syntax.groupNames();
        this.fallback = syntax.foreignAt() < 0 ? null : new JoniFallback(syntax);
    }

    /** @throws RegexSyntaxException if the pattern is malformed or past a limit */
    public static Regex compile(String pattern, Option... options) {
        return new Regex(pattern, Set.copyOf(Arrays.asList(options)));
    }

    /** Matches the whole input. */
    public Result matches(RegexInput input) {
        return run(Anchoring.WHOLE, input, RegexInput.START);
    }

    /** Matches at the start of the input. */
    public Result matchesPrefix(RegexInput input) {
        return run(Anchoring.PREFIX, input, RegexInput.START);
    }

    /** Matches at an offset in the text. */
    public Result matchesAt(RegexInput input, int offset) {
        return run(Anchoring.PREFIX, input, input.positionOf(offset));
    }

    /** Finds the first match in the input. */
    public Result find(RegexInput input) {
        return run(Anchoring.ANYWHERE, input, RegexInput.START);
    }

    /** Finds the first match that starts at or after an offset in the text. */
    public Result find(RegexInput input, int offset) {
        return run(Anchoring.ANYWHERE, input, input.positionOf(offset));
    }

    /**
     * Visits the matches from left to right, empty ones too, under one budget for all of them.
     *
     * @param visitor reads the match from the input, and returns whether to go on
     */
    public Result findAll(RegexInput input, BooleanSupplier visitor) {
        Result outcome = Result.NO_MATCH;
        long limit = input.stepsSpent() + STEPS_FOR_ALL_MATCHES;
        for (int from = RegexInput.START; ; ) {
            // Joni does not count steps, so it is taken to read to the end.
            limit -= fallback == null ? 0 : input.end - from;
            Result result = input.stepsSpent() > limit ? Result.EXHAUSTED : run(Anchoring.ANYWHERE, input, from);
            if (result != Result.MATCHED) {
                return result == Result.EXHAUSTED ? result : outcome;
            }
            outcome = result;
            from = input.registers[1] + (input.hasText(0) ? 0 : 1);
            if (!visitor.getAsBoolean()) {
                return outcome;
            }
        }
    }

    /** Whether {@link #matches} has run often enough to be one of the few that are compiled to bytecode. */
    public boolean isBusy() {
        Program whole = programs[Anchoring.WHOLE.ordinal()];
        return whole != null && whole.isCompiled();
    }

    /** Some of the characters that every match holds. */
    public String requiredCharacters() {
        StringBuilder required = new StringBuilder();
        if (fallback == null) {
            Node.required(RegexParser.parse(pattern, options).root()).stream().forEach(required::appendCodePoint);
        }
        return required.toString();
    }

    /** The number of groups, not counting group 0. */
    public int groupCount() {
        return groupNames.size() - 1;
    }

    /** A group's name, which others may share; empty if it has none. */
    public String groupName(int group) {
        return groupNames.get(group);
    }

    /**
     * Explains why {@link #matches} fails on an input, by a slower run of its own.
     *
     * @param indivisible whether the group that opens at an offset in the pattern is to be blamed only as a whole
     */
    public Mismatch explain(RegexInput input, IntPredicate indivisible) {
        Syntax probed;
        try {
            probed = RegexParser.parseWithProbes(pattern, options, indivisible);
        } catch (RegexSyntaxException tooLarge) {
            // Probes inside a counted group make it count as written out.
            probed = RegexParser.parseWithProbes(pattern, options, offset -> true);
        }
        ProgramBuilder.build(probed, Anchoring.PREFIX).runMemoized(input, RegexInput.START);
        return Mismatch.of(probed, input);
    }

    private Result run(Anchoring anchoring, RegexInput input, int from) {
        if (from > input.end) {
            return Result.NO_MATCH;
        }
        return fallback != null
                ? fallback.run(anchoring, input, from)
                : program(anchoring).run(input, from);
    }

    Program program(Anchoring anchoring) {
        Program program = programs[anchoring.ordinal()];
        if (program == null) {
            program = ProgramBuilder.build(RegexParser.parse(pattern, options), anchoring);
            programs[anchoring.ordinal()] = program;
        }
        return program;
    }

    @Override
    public String toString() {
        return pattern;
    }
}

package dev.millrace.benchmarks.workloads;

import dev.millrace.grok.regex.Regex;
import dev.millrace.grok.regex.RegexInput;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tries a parser's rules in turn on each whole line, and takes the first match's captures as strings. */
public final class OurGrok extends PerLine {
    private final RegexInput input = new RegexInput();
    private final List<Rule[]> rules;

    /** @param groups the named ones, which are all that grok reads */
    private record Rule(Regex regex, int[] groups) {
        static Rule of(Regex regex) {
            IntStream all = IntStream.rangeClosed(1, regex.groupCount());
            return new Rule(
                    regex,
                    all.filter(group -> !regex.groupName(group).isEmpty()).toArray());
        }
    }

    /** @param cases a file of {@link GrokCase}s */
    public OurGrok(String cases) throws IOException {
        this(GrokCase.read(cases));
    }

    private OurGrok(List<GrokCase> cases) {
        super(GrokCase.allLines(cases));
        rules = GrokCase.byLine(
                cases, parser -> Stream.of(parser.regexes()).map(Rule::of).toArray(Rule[]::new));
    }

    @Override
    Object resultOf(int line) {
        input.reset(lines.get(line));
        for (Rule rule : rules.get(line)) {
            Regex.Result result = rule.regex.matches(input);
            if (result != Regex.Result.NO_MATCH) {
                return result == Regex.Result.MATCHED ? captures(rule.groups) : result;
            }
        }
        return Regex.Result.NO_MATCH;
    }

    private Object captures(int[] groups) {
        @Nullable String[] captures = new String[groups.length];
        for (int i = 0; i < groups.length; i++) {
            captures[i] = input.group(groups[i]);
        }
        return captures;
    }
}

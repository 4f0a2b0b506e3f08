package dev.millrace.benchmarks.workloads;

import dev.millrace.grok.Grok;
import dev.millrace.grok.regex.Regex;
import dev.millrace.grok.regex.RegexInput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Matches whole lines against a rule, and takes the captures as strings. */
public final class OurGrok extends PerLine {
    private final RegexInput input = new RegexInput();
    private final Regex regex;

    public OurGrok(String input, String rule) throws IOException {
        super(input);
        regex = regexOf(rule);
    }

    static Regex regexOf(String rule) {
        return Grok.compile(rule, "").rules().get(0).regex();
    }

    @Override
    Object resultOf(int line) {
        Regex.Result result = regex.matches(input.reset(lines.get(line)));
        if (result != Regex.Result.MATCHED) {
            return result;
        }
        @Nullable String[] captures = new String[regex.groupCount()];
        for (int group = 1; group <= captures.length; group++) {
            captures[group - 1] = input.group(group);
        }
        return captures;
    }
}

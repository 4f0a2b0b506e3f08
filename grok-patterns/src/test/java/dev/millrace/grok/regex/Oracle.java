package dev.millrace.grok.regex;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jcodings.specific.UTF8Encoding;
import org.joni.Matcher;
import org.joni.Option;
import org.joni.Region;
import org.joni.Syntax;
import org.joni.WarnCallback;

/** Joni, given the pattern's own text, as the judge of every way in which the engine can run a program. */
final class Oracle {

    private final Regex regex;
    private final Anchoring anchoring;
    private final CompiledProgram compiled;
    private final org.joni.Regex joni;
    private final RegexInput input = new RegexInput();
    int compiledAnswers;

    /** The regex must have been compiled with a dot that matches everything. */
    Oracle(Regex regex, Anchoring anchoring) {
        this.regex = regex;
        this.anchoring = anchoring;
        Program program = regex.program(anchoring);
        compiled = ClassCompiler.canCompile(program) ? ClassCompiler.compile(program) : null;
        String unnamed = regex.toString().replaceAll("\\(\\?<[^=!][^>]*>", "(");
        // The branch that never matches turns off Joni's search for literals, which fails on some beyond ASCII.
        String pattern = "(?ma:" + unnamed + "|(?!).)" + (anchoring == Anchoring.WHOLE ? "\\z" : "");
        byte[] bytes = pattern.getBytes(StandardCharsets.UTF_8);
        joni = new org.joni.Regex(
                bytes, 0, bytes.length, Option.NONE, UTF8Encoding.INSTANCE, Syntax.RUBY, WarnCallback.NONE);
    }

    /** Returns whether the text matched. */
    boolean check(String text) {
        List<Integer> expected = joniGroups(text);
        Program program = regex.program(anchoring);
        input.reset(text);
        String subject = anchoring + " " + regex + " on '" + text + "'";
        assertThat(groups(program.run(input, RegexInput.START))).as(subject).isEqualTo(expected);
        assertThat(groups(program.runMemoized(input, RegexInput.START)))
                .as("memoised %s", subject)
                .isEqualTo(expected);
        if (compiled != null) {
            Regex.Result result = program.runCompiled(compiled, input, RegexInput.START);
            // Bytecode has only the quick budget, and leaves the rest to the interpreter.
            if (result != Regex.Result.EXHAUSTED) {
                compiledAnswers++;
                assertThat(groups(result)).as("compiled %s", subject).isEqualTo(expected);
            }
        }
        return !expected.isEmpty();
    }

    private List<Integer> groups(Regex.Result result) {
        assertThat(result).isNotEqualTo(Regex.Result.EXHAUSTED);
        List<Integer> offsets = new ArrayList<>();
        for (int group = 0; result == Regex.Result.MATCHED && group <= regex.groupCount(); group++) {
            offsets.add(input.start(group));
            offsets.add(input.end(group));
        }
        return offsets;
    }

    private List<Integer> joniGroups(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int tries = anchoring == Anchoring.ANYWHERE ? bytes.length : 0;
        for (int start = 0; start <= tries; start++) {
            if (start < bytes.length && (bytes[start] & 0xC0) == 0x80) {
                continue;
            }
            Matcher matcher = joni.matcher(bytes);

            int result = matcher.match(start, bytes.length, Option.NONE);

            if (result >= 0) {
                return offsets(matcher.getEagerRegion(), bytes);
            }
        }
        return List.of();
    }

    private static List<Integer> offsets(Region region, byte[] bytes) {
        return IntStream.range(0, region.getNumRegs())
                .flatMap(group -> IntStream.of(region.getBeg(group), region.getEnd(group)))
                .map(offset -> offset < 0 ? -1 : new String(bytes, 0, offset, StandardCharsets.UTF_8).length())
                .boxed()
                .toList();
    }
}

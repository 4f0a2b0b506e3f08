package dev.millrace.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.grok.GrokException;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jcodings.specific.ASCIIEncoding;
import org.joni.Matcher;
import org.joni.Option;
import org.joni.Regex;
import org.joni.Region;
import org.joni.Syntax;
import org.joni.WarnCallback;
import org.joni.exception.JOniException;
import org.jspecify.annotations.Nullable;

/** The work of {@link OurGrok} on the same regular expressions, with Joni at its best: ready bytes, no time limit. */
public final class JoniGrok extends PerLine {
    private final List<byte[]> encoded;
    private final List<Regex[]> rules;

    /** @param cases a file of {@link GrokCase}s */
    public JoniGrok(String cases) throws IOException {
        this(GrokCase.read(cases));
    }

    private JoniGrok(List<GrokCase> cases) {
        super(GrokCase.allLines(cases));
        encoded = lines.stream().map(line -> line.getBytes(UTF_8)).toList();
        rules = GrokCase.byLine(cases, JoniGrok::compile);
    }

    /** Whether both engines take the parser's rules. */
    public static boolean canRace(GrokCase parser) {
        try {
            return compile(parser).length > 0;
        } catch (GrokException | JOniException | IndexOutOfBoundsException refused) {
            // The last is how Joni refuses a Unicode property in a pattern for single bytes.
            return false;
        }
    }

    private static Regex[] compile(GrokCase parser) {
        return Stream.of(parser.regexes())
                .map(ours -> ("(?:" + ours + ")\\z").getBytes(UTF_8))
                .map(pattern -> new Regex(
                        pattern,
                        0,
                        pattern.length,
                        Option.MULTILINE | Option.DONT_CAPTURE_GROUP,
                        ASCIIEncoding.INSTANCE,
                        Syntax.RUBY,
                        WarnCallback.NONE))
                .toArray(Regex[]::new);
    }

    @Override
    Object resultOf(int line) {
        byte[] text = encoded.get(line);
        for (Regex regex : rules.get(line)) {
            Matcher matcher = regex.matcher(text);
            if (matcher.match(0, text.length, Option.NONE) >= 0) {
                return captures(regex.numberOfCaptures(), matcher.getEagerRegion(), text);
            }
        }
        return "NO_MATCH";
    }

    private static Object captures(int count, Region region, byte[] text) {
        @Nullable String[] captures = new String[count];
        for (int group = 1; group <= count; group++) {
            int start = region.getBeg(group);
            captures[group - 1] = start < 0 ? null : new String(text, start, region.getEnd(group) - start, UTF_8);
        }
        return captures;
    }
}

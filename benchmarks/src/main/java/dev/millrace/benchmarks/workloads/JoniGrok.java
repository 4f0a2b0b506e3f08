package dev.millrace.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import org.jcodings.specific.ASCIIEncoding;
import org.joni.Matcher;
import org.joni.Option;
import org.joni.Regex;
import org.joni.Region;
import org.jspecify.annotations.Nullable;

/** The work of {@link OurGrok} on the same regular expression, with Joni at its best: ready bytes, no time limit. */
public final class JoniGrok extends PerLine {
    private final List<byte[]> encoded;
    private final Regex regex;

    public JoniGrok(String input, String rule) throws IOException {
        super(input);
        encoded = lines.stream().map(line -> line.getBytes(UTF_8)).toList();
        byte[] pattern = ("(?:" + OurGrok.regexOf(rule) + ")\\z").getBytes(UTF_8);
        regex = new Regex(
                pattern,
                0,
                pattern.length,
                Option.MULTILINE,
                ASCIIEncoding.INSTANCE,
                org.joni.Syntax.RUBY,
                org.joni.WarnCallback.NONE);
    }

    @Override
    Object resultOf(int line) {
        byte[] text = encoded.get(line);
        Matcher matcher = regex.matcher(text);
        if (matcher.match(0, text.length, Option.NONE) < 0) {
            return "NO_MATCH";
        }
        Region region = matcher.getEagerRegion();
        @Nullable String[] captures = new String[regex.numberOfCaptures()];
        for (int group = 1; group <= captures.length; group++) {
            int start = region.getBeg(group);
            captures[group - 1] = start < 0 ? null : new String(text, start, region.getEnd(group) - start, UTF_8);
        }
        return captures;
    }
}

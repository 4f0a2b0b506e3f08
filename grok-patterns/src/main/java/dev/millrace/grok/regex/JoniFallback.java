package dev.millrace.grok.regex;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jcodings.specific.UTF32BEEncoding;
import org.joni.Matcher;
import org.joni.Option;
import org.joni.Region;
import org.joni.WarnCallback;

/**
 * Runs patterns with back-references or {@code \X} on Joni, under a time limit.
 *
 * <p>Joni gets the parsed pattern spelled out, not its text, so that the dialect stays the same.
 */
final class JoniFallback {
    private static final Duration TIME_LIMIT = Duration.ofMillis(100);

    /** Joni's stack has no limit of its own, and grows with the text. */
    private static final int MAX_LENGTH = 100_000;

    private static final String WORD = "[0-9A-Z_a-z]";
    private static final String BOUNDARY = "(?:(?<=" + WORD + ")(?!" + WORD + ")|(?<!" + WORD + ")(?=" + WORD + "))";

    private final Map<Anchoring, org.joni.Regex> anchored;
    private final int groups;

    JoniFallback(Syntax syntax) {
        // The branch that never matches turns off Joni's search for literals, which fails on some beyond ASCII.
        String pattern = "(?:" + spell(syntax.root()) + "|(?!).)";
        groups = syntax.groupNames().size();
        try {
            // Joni starts its clock only for a search, so the anchors are in the pattern.
            anchored = Map.of(
                    Anchoring.WHOLE,
                    compile("\\G" + pattern + "\\z"),
                    Anchoring.PREFIX,
                    compile("\\G" + pattern),
                    Anchoring.ANYWHERE,
                    compile(pattern));
        } catch (RuntimeException e) {
            // Besides its own refusals, Joni fails on some odd patterns with a null pointer or a bad index.
            throw new RegexSyntaxException(
                    "Not possible together with a back-reference or \\X: " + e.getMessage(), syntax.foreignAt());
        }
    }

    Regex.Result run(Anchoring anchoring, RegexInput input, int from) {
        if (input.end - RegexInput.START > MAX_LENGTH) {
            return Regex.Result.EXHAUSTED;
        }
        ByteBuffer text = ByteBuffer.allocate(byteOffset(input.end));
        for (int position = RegexInput.START; position < input.end; position++) {
            text.putInt(input.codePointAt(position));
        }
        Matcher matcher = Objects.requireNonNull(anchored.get(anchoring)).matcher(text.array());
        matcher.setTimeout(TIME_LIMIT.toNanos());
        int result = matcher.search(byteOffset(from), text.capacity(), Option.NONE);
        if (result < 0) {
            return result == Matcher.INTERRUPTED ? Regex.Result.EXHAUSTED : Regex.Result.NO_MATCH;
        }
        input.begin(2 * groups, from, 0);
        Region region = matcher.getEagerRegion();
        for (int group = 0; group < groups; group++) {
            input.registers[2 * group] = position(region.getBeg(group));
            input.registers[2 * group + 1] = position(region.getEnd(group));
        }
        return Regex.Result.MATCHED;
    }

    private static int byteOffset(int position) {
        return (position - RegexInput.START) * Integer.BYTES;
    }

    private static int position(int byteOffset) {
        return byteOffset < 0 ? -1 : byteOffset / Integer.BYTES + RegexInput.START;
    }

    private static org.joni.Regex compile(String pattern) {
        byte[] bytes = pattern.getBytes(Charset.forName("UTF-32BE"));
        return new org.joni.Regex(
                bytes, 0, bytes.length, Option.NONE, UTF32BEEncoding.INSTANCE, org.joni.Syntax.RUBY, WarnCallback.NONE);
    }

    private static String spell(Node node) {
        if (node instanceof Node.Chars chars) {
            return spell(chars.set());
        } else if (node instanceof Node.Sequence sequence) {
            return sequence.parts().stream().map(JoniFallback::spell).collect(Collectors.joining());
        } else if (node instanceof Node.Choice choice) {
            return choice.branches().stream().map(JoniFallback::spell).collect(Collectors.joining("|", "(?:", ")"));
        } else if (node instanceof Node.Repeat repeat) {
            if (repeat.body().equals(Node.EMPTY)) {
                return "";
            }
            String max = repeat.max() == Node.UNBOUNDED ? "" : Integer.toString(repeat.max());
            String greedy = "(?:" + spell(repeat.body()) + "){" + repeat.min() + "," + max + "}";
            return switch (repeat.greed()) {
                case GREEDY -> greedy;
                case LAZY -> greedy + "?";
                case POSSESSIVE -> "(?>" + greedy + ")";
            };
        } else if (node instanceof Node.Group group) {
            return "(" + spell(group.body()) + ")";
        } else if (node instanceof Node.Atomic atomic) {
            return "(?>" + spell(atomic.body()) + ")";
        } else if (node instanceof Node.Look look) {
            return (look.behind() ? "(?<" : "(?") + (look.negated() ? "!" : "=") + spell(look.body()) + ")";
        } else if (node instanceof Node.WordBoundary boundary) {
            return boundary.negated() ? "(?!" + BOUNDARY + ")" : BOUNDARY;
        }
        return ((Node.Foreign) node).source();
    }

    private static String spell(CharSet set) {
        return set.rangeCount() == 0
                ? "(?!)"
                : IntStream.range(0, set.rangeCount())
                        .mapToObj(range -> "\\x{" + Integer.toHexString(set.first(range)) + "}-\\x{"
                                + Integer.toHexString(set.last(range)) + "}")
                        .collect(Collectors.joining("", "[", "]"));
    }
}

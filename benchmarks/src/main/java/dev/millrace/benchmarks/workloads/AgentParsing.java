package dev.millrace.benchmarks.workloads;

import dev.millrace.grok.value.Path;
import dev.millrace.grok.value.Tree;
import dev.millrace.grok.web.UserAgents;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import ua_parser.Client;
import ua_parser.Parser;

/** Parses user agents that no cache has seen, because each gets a new number at its end. */
public final class AgentParsing extends PerLine {
    private static final List<Path> FIELDS = Stream.of(
                    "browser.family", "browser.major", "browser.minor", "os.family", "os.major", "device.family")
            .map(Path::dotted)
            .toList();

    private final Function<String, List<?>> parser;
    private long count;

    /** @param side {@code millrace} or {@code uap-java} */
    public AgentParsing(String input, String side) throws IOException {
        super(input);
        parser = side.equals("millrace") ? AgentParsing::ours : theirs(new Parser());
    }

    @Override
    Object resultOf(int line) {
        return parser.apply(lines.get(line) + " n" + count++);
    }

    private static List<?> ours(String agent) {
        Tree details = Objects.requireNonNull(UserAgents.parse(agent));
        return FIELDS.stream()
                .map(field -> Objects.toString(field.get(details), ""))
                .toList();
    }

    private static Function<String, List<?>> theirs(Parser parser) {
        return agent -> {
            Client client = parser.parse(agent);
            return Stream.of(
                            client.userAgent.family,
                            client.userAgent.major,
                            client.userAgent.minor,
                            client.os.family,
                            client.os.major,
                            client.device.family)
                    .map(value -> Objects.toString(value, ""))
                    .toList();
        };
    }
}

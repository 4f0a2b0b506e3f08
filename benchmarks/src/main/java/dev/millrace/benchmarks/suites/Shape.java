package dev.millrace.benchmarks.suites;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.benchmarks.harness.Load;
import dev.millrace.benchmarks.harness.Template;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Kinds of input, each of which can be made from any {@link Template}. A {@code ~} there marks a place for foreign letters. */
enum Shape {
    SMALL("Small"),
    TENFOLD("Ten times as large"),
    NON_ASCII("Non-ASCII"),
    LONG("25 KB"),
    WIDE("250 attributes"),
    UNMATCHED("No match");

    /** For what only carries logs, and so has nothing to match. */
    static final List<Shape> CARRIED = List.of(SMALL, NON_ASCII, LONG, WIDE);

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String LOG = "{\"message\":\"job <<1..99999>> <<repeat:step~ # >>took <<1..999>>ms\"}";
    private static final String FOREIGN = "żÖ日本😀";
    private static final String NOISE = "qq zz-xx; ";
    private static final int REPEATS = 20;
    private static final int LONG_LINE = 25_000;
    private static final int ATTRIBUTES = 250;

    final String heading;

    Shape(String heading) {
        this.heading = heading;
    }

    static String[] headings(String first, List<Shape> shapes, String... last) {
        return Stream.of(Stream.of(first), shapes.stream().map(shape -> shape.heading), Stream.of(last))
                .flatMap(part -> part)
                .toArray(String[]::new);
    }

    /** JSON logs of this shape, at most a thousand, and about that many bytes of them. */
    List<String> logs(int bytes) throws IOException {
        return lines(LOG, Math.min(1000, 1 + bytes / lines(LOG, 1).get(0).length()));
    }

    List<String> lines(String template, int count) throws IOException {
        String marked = template.replace("~", this == NON_ASCII ? FOREIGN : "");
        List<String> lines = new ArrayList<>();
        for (String line : Template.lines(marked, count, repeats(marked))) {
            lines.add(this == WIDE ? widened(line) : this == UNMATCHED ? garbled(line) : line);
        }
        return lines;
    }

    private int repeats(String template) {
        int many = 1000;
        return switch (this) {
            case TENFOLD -> 10 * REPEATS;
            case LONG ->
                LONG_LINE * many / Template.lines(template, 1, many).get(0).length();
            default -> REPEATS;
        };
    }

    private static String widened(String line) throws IOException {
        ObjectNode log = line.startsWith("{") ? (ObjectNode) JSON.readTree(line) : Load.message(line);
        while (log.size() < ATTRIBUTES) {
            log.put("field" + log.size(), "value " + log.size());
        }
        return log.toString();
    }

    /** Keys, lengths and a text's first word stay, so that the work begins and then finds nothing that it knows. */
    private static String garbled(String line) throws IOException {
        if (!line.startsWith("{")) {
            return line.substring(0, line.indexOf(' ') + 1) + noise(line.length());
        }
        ObjectNode log = JSON.createObjectNode();
        JsonNode sound = JSON.readTree(line);
        sound.forEachEntry((key, value) -> log.put(key, noise(value.toString().length())));
        return log.toString();
    }

    private static String noise(int length) {
        return NOISE.repeat(length / NOISE.length() + 1).substring(0, length);
    }
}

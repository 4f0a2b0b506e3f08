package dev.millrace.benchmarks.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Checks that two contenders gave the same results, log by log. */
public final class Agreement {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern ISO_TIME = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+(Z|[+-]\\d\\d:\\d\\d)");

    private Agreement() {}

    /**
     * @param fields our JSON pointers with theirs. A log that lacks the first on both sides is one that neither parsed
     */
    public static void check(Path ours, Path theirs, Map<String, String> fields) throws IOException {
        List<String> ourLines = Files.readAllLines(ours);
        List<String> theirLines = Files.readAllLines(theirs);
        Bench.check(ourLines.size() == theirLines.size(), ourLines.size() + " results against " + theirLines.size());
        Map.Entry<String, String> first = fields.entrySet().iterator().next();
        int parsed = 0;
        for (int i = 0; i < ourLines.size(); i++) {
            JsonNode our = JSON.readTree(ourLines.get(i));
            JsonNode their = JSON.readTree(theirLines.get(i));
            if (our.at(first.getKey()).isMissingNode()
                    && their.at(first.getValue()).isMissingNode()) {
                continue;
            }
            parsed++;
            for (Map.Entry<String, String> field : fields.entrySet()) {
                if (!plain(our.at(field.getKey())).equals(plain(their.at(field.getValue())))) {
                    throw new IllegalStateException(
                            "Log " + (i + 1) + " differs in " + field + ":\n" + our + "\n" + their);
                }
            }
        }
        Bench.check(2 * parsed > ourLines.size(), "Only " + parsed + " of " + ourLines.size() + " logs were parsed");
    }

    /** Evens out mere spelling: of times and numbers, kept quotes, and the status that goes without saying. */
    private static String plain(JsonNode value) {
        if (value.isNumber()) {
            return value.decimalValue().stripTrailingZeros().toPlainString();
        }
        String text = value.isContainerNode() ? value.toString() : value.asText("");
        if (ISO_TIME.matcher(text).matches()) {
            return OffsetDateTime.parse(text).toInstant().toString();
        }
        boolean quoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
        return quoted ? text.substring(1, text.length() - 1) : text.equals("info") ? "" : text;
    }
}

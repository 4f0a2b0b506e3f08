package dev.millrace.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.millrace.benchmarks.harness.Workload;
import io.krakens.grok.api.Grok;
import io.krakens.grok.api.GrokCompiler;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import ua_parser.Client;
import ua_parser.Parser;

/** The access-log work as a bare loop over java-grok, uap-java behind a cache, and Jackson. */
public final class JavaGrokLoop implements Workload {
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US);

    private final ObjectMapper json = new ObjectMapper().disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);
    private final Parser agentParser = new Parser();
    private final Map<String, Map<String, String>> agents = new HashMap<>();
    private final List<byte[]> lines;
    private final Grok grok;

    public JavaGrokLoop(String input) throws IOException {
        lines = Files.readAllLines(Path.of(input)).stream()
                .map(line -> line.getBytes(UTF_8))
                .toList();
        GrokCompiler compiler = GrokCompiler.newInstance();
        compiler.registerDefaultPatterns();
        grok = compiler.compile("%{COMBINEDAPACHELOG}", true);
    }

    @Override
    public int write(OutputStream out) throws IOException {
        JsonGenerator generator = json.createGenerator(out).setRootValueSeparator(null);
        for (byte[] line : lines) {
            json.writeValue(generator, parse(new String(line, UTF_8)));
            generator.writeRaw('\n');
        }
        generator.flush();
        return lines.size();
    }

    private Map<String, Object> parse(String line) {
        Map<String, Object> log = new HashMap<>(grok.match(line).capture());
        log.put("message", line);
        if (log.get("response") instanceof String text) {
            int response = Integer.parseInt(text);
            log.put("response", response);
            log.put("status", response >= 400 ? "error" : "info");
            log.put(
                    "@timestamp",
                    OffsetDateTime.parse(String.valueOf(log.get("timestamp")), DATE)
                            .toInstant()
                            .toString());
            log.put("user_agent", agents.computeIfAbsent(String.valueOf(log.get("agent")), this::describe));
        }
        return log;
    }

    private Map<String, String> describe(String agent) {
        Client client = agentParser.parse(agent);
        return Map.of(
                "name", client.userAgent.family,
                "version", String.valueOf(client.userAgent.major),
                "os", client.os.family,
                "device", client.device.family);
    }
}

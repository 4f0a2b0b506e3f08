package dev.millrace.benchmarks.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.benchmarks.harness.Workload;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.opensearch.action.ingest.PutPipelineRequest;
import org.opensearch.common.logging.LogConfigurator;
import org.opensearch.common.settings.Settings;
import org.opensearch.common.xcontent.XContentHelper;
import org.opensearch.common.xcontent.XContentType;
import org.opensearch.common.xcontent.json.JsonXContent;
import org.opensearch.core.common.bytes.BytesArray;
import org.opensearch.core.xcontent.XContentBuilder;
import org.opensearch.ingest.IngestDocument;
import org.opensearch.ingest.IngestService;
import org.opensearch.ingest.Pipeline;
import org.opensearch.ingest.common.IngestCommonPlugin;
import org.opensearch.ingest.useragent.IngestUserAgentPlugin;
import org.opensearch.node.InternalSettingsPreparer;
import org.opensearch.node.Node;
import org.opensearch.node.NodeService;
import org.opensearch.node.NodeValidationException;
import org.opensearch.painless.PainlessPlugin;
import org.opensearch.transport.Netty4Plugin;

/** An ingest pipeline of a real node, called directly: no HTTP, no bulk request, no thread pool and no index. */
public final class IngestPipeline implements Workload {
    private static final String NAME = "peer";
    private static final Node NODE = start();

    private final List<byte[]> lines;
    private final Pipeline pipeline;

    public IngestPipeline(String input, String definition) throws IOException {
        lines = Files.readAllLines(Path.of(input)).stream()
                .map(line -> line.getBytes(UTF_8))
                .toList();
        BytesArray json = new BytesArray(Files.readAllBytes(Path.of(definition)));
        NODE.client()
                .admin()
                .cluster()
                .putPipeline(new PutPipelineRequest(NAME, json, XContentType.JSON))
                .actionGet();
        IngestService ingest = NODE.injector().getInstance(NodeService.class).getIngestService();
        pipeline = ingest.getPipeline(NAME);
    }

    @Override
    public int write(OutputStream out) throws IOException {
        XContentBuilder json = new XContentBuilder(JsonXContent.jsonXContent, out);
        for (byte[] line : lines) {
            IngestDocument document = new IngestDocument(NAME, null, null, null, null, source(line));
            // A log that fails is written as far as it got, which shows when the outputs are compared.
            pipeline.execute(document, (result, failure) -> {});
            document.extractMetadata();
            json.map(document.getSourceAndMetadata());
            json.flush();
            out.write('\n');
        }
        return lines.size();
    }

    private static Map<String, Object> source(byte[] line) {
        return line[0] == '{'
                ? XContentHelper.convertToMap(JsonXContent.jsonXContent, line, 0, line.length, false)
                : Map.of("message", new String(line, UTF_8));
    }

    /** The node lives in the working directory, which the benchmark provides and deletes. */
    private static Node start() {
        Settings settings = Settings.builder()
                .put("path.home", Path.of("").toAbsolutePath().toString())
                .put("discovery.type", "single-node")
                .put("network.host", "127.0.0.1")
                .put("http.port", 0)
                .put("transport.port", 0)
                .build();
        LogConfigurator.setNodeName(NAME);
        try {
            Files.createDirectories(Path.of("config"));
            return new Node(
                    InternalSettingsPreparer.prepareEnvironment(settings, Map.of(), null, () -> NAME),
                    List.of(
                            Netty4Plugin.class,
                            IngestCommonPlugin.class,
                            IngestUserAgentPlugin.class,
                            PainlessPlugin.class),
                    true) {}.start();
        } catch (IOException | NodeValidationException e) {
            throw new IllegalStateException("OpenSearch did not start", e);
        }
    }
}

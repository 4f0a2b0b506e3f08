package dev.millrace.integrations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.millrace.flowfiles.processor.FlowProcessors;
import dev.millrace.flowfiles.processor.GeoDatabases;
import dev.millrace.flowfiles.processor.ProcessorServices;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.EventWriter;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.file.Documents;
import dev.millrace.rules.flow.Options;
import dev.millrace.rules.flow.Variables;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.pipeline.Preprocessing;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.rules.pipeline.RuleSet;
import dev.millrace.rules.pipeline.TimeZones;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.processor.Processor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class BundledPipelinesTest {
    private static final Resources RESOURCES = new Resources(value -> null, table -> null);
    private static final String LINE =
            "192.0.2.7 - - [02/Jan/2027:10:05:03 +0000] \"GET /cart?id=4 HTTP/1.1\" 503 19 \"-\" \"curl/8.1.2\"";

    @Test
    void aFlowGivesTheLogThatRunWrites() throws IOException {
        Event event = new Event(5, new Tree().put("message", LINE));
        processor("{source: nginx, service: shop, tags: ['env:a']}").process(event, new Context());

        byte[] bytes = LINE.getBytes(UTF_8);
        RuleSet rules = new RuleSet(
                Preprocessing.DEFAULTS,
                TimeZones.UTC,
                List.of(Library.bundled().forSource("nginx").compile(RESOURCES)),
                Limits.DEFAULTS);
        RawLog.Shipper shipper = new RawLog.Shipper("nginx", "shop", null, List.of("env:a"));
        var written = new ByteArrayOutputStream();
        try (JsonGenerator out = JsonWriter.generator(written)) {
            EventWriter.write(rules.process(new RawLog(bytes, 0, bytes.length, shipper, 5), new Context()), out);
        }
        assertThat(event.attributes().toString())
                .isEqualTo(written.toString(UTF_8))
                .contains("\"status_code\":503");
    }

    @Test
    void aMisspeltSourceIsAFault() {
        assertThatThrownBy(() -> processor("source: ngnix")).hasMessageContaining("did you mean \"nginx\"?");
    }

    private static Processor processor(String yaml) {
        Options options = Options.of(Documents.parse("flow.yaml", yaml.getBytes(UTF_8)), Variables.NONE);
        ProcessorServices surroundings = new ProcessorServices(RESOURCES, GeoDatabases.UNSET, new BundledPipelines());
        Processor processor = FlowProcessors.readers().get("pipelines").apply(options, surroundings);
        options.finish();
        return processor;
    }
}

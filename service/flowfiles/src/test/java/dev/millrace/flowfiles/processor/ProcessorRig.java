package dev.millrace.flowfiles.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.file.Documents;
import dev.millrace.rules.flow.Options;
import dev.millrace.rules.flow.Variables;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.processor.Processor;
import java.io.IOException;

/** Makes and runs one processor. */
final class ProcessorRig {
    private static final ProcessorServices NOTHING =
            new ProcessorServices(new Resources(value -> null, table -> null), GeoDatabases.UNSET, null);

    private ProcessorRig() {}

    static Processor processor(String name, String yaml) {
        return processor(name, Documents.parse("options.yaml", yaml.getBytes(UTF_8)));
    }

    static Processor processor(String name, JsonNode written) {
        Options options = Options.of(written, Variables.NONE);
        Processor processor = FlowProcessors.readers().get(name).apply(options, NOTHING);
        options.finish();
        return processor;
    }

    static Event run(Processor processor, Tree document) {
        Event event = new Event(0, document);
        processor.process(event, new Context());
        return event;
    }

    static Tree message(String text) {
        return new Tree().put("message", text);
    }

    static Tree tree(Object json) throws IOException {
        byte[] bytes = json.toString().getBytes(UTF_8);
        try (JsonParser in = JsonReader.parser(bytes, 0, bytes.length)) {
            in.nextToken();
            return (Tree) JsonReader.read(in);
        }
    }
}

package dev.millrace.rules.processor;

import static java.util.Map.entry;

import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.event.ReservedField;
import dev.millrace.rules.statistics.Meter;
import java.util.Map;
import java.util.Objects;

/** The processor types of Datadog's API, and the remappers of the host and the source. */
final class Processors {
    /** Stands in for a processor that is disabled, or that has a fault and so will never run. */
    static final Processor NONE = (event, context) -> false;

    private static final Map<String, Compiler> TYPES = Map.ofEntries(
            entry("arithmetic-processor", ArithmeticProcessor::compile),
            entry("array-map-processor", ArrayMapProcessor::compile),
            entry("array-processor", ArrayProcessor::compile),
            entry("attribute-remapper", AttributeRemapper::compile),
            entry("category-processor", CategoryProcessor::compile),
            entry("date-remapper", FieldRemapper.of(ReservedField.DATE)),
            entry("decoder-processor", DecoderProcessor::compile),
            entry("exclude-attribute", ExcludeAttribute::compile),
            entry("geo-ip-parser", GeoIpParser::compile),
            entry("grok-parser", GrokParser::compile),
            entry("host-remapper", FieldRemapper.of(ReservedField.HOST)),
            entry("lookup-processor", LookupProcessor::compile),
            entry("message-remapper", FieldRemapper.of(ReservedField.MESSAGE, "msg")),
            entry("pipeline", FilteredSteps::compileNested),
            entry("schema-processor", SchemaProcessor::compile),
            entry("service-remapper", FieldRemapper.of(ReservedField.SERVICE)),
            entry("source-remapper", FieldRemapper.of(ReservedField.SOURCE)),
            entry("span-id-remapper", FieldRemapper.of(ReservedField.SPAN_ID, "dd.span_id")),
            entry("status-remapper", FieldRemapper.of(ReservedField.STATUS)),
            entry("string-builder-processor", StringBuilderProcessor::compile),
            entry("trace-id-remapper", FieldRemapper.of(ReservedField.TRACE_ID, "dd.trace_id")),
            entry("url-parser", UrlParser::compile),
            entry("user-agent-parser", UserAgentParser::compile));

    /** Checks a definition and builds its processor in one go. Faults are recorded in the definition. */
    @FunctionalInterface
    interface Compiler {
        Processor compile(Definition definition, Compilation compilation);
    }

    private Processors() {}

    static Step compile(Definition definition, Compilation compilation) {
        String type = definition.choice("type", TYPES.keySet());
        String name = Objects.requireNonNullElse(definition.optionalText("name"), "");
        boolean enabled = definition.flag("is_enabled", false);
        return compilation.step(new Meter.Label(definition.place(), type, name, enabled), () -> {
            Processor processor = compile(TYPES, type, definition, compilation);
            return enabled ? processor : NONE;
        });
    }

    /** Compiles a part of a larger processor, which has a type and a name but no switch of its own. */
    static Processor compilePart(Map<String, Compiler> types, Definition definition, Compilation compilation) {
        String type = definition.choice("type", types.keySet());
        definition.optionalText("name");
        return compile(types, type, definition, compilation);
    }

    private static Processor compile(
            Map<String, Compiler> types, String type, Definition definition, Compilation compilation) {
        Compiler compiler = types.get(type);
        return compiler == null ? NONE : compiler.compile(definition, compilation);
    }
}

package dev.millrace.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.Null;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.definition.Problem;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.rules.pipeline.Preprocessing;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.rules.pipeline.RuleSet;
import dev.millrace.rules.pipeline.TimeZones;
import dev.millrace.rules.processor.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;

/** Builds rules and logs from JSON written with single quotes. */
public final class Rules {
    public static final long NOW = Instant.parse("2027-01-02T10:00:00Z").toEpochMilli();
    public static final Resources RESOURCES = new Resources(address -> new Tree().put("of", address), name -> null);

    private static final ObjectMapper JSON = new ObjectMapper().enable(JsonParser.Feature.ALLOW_SINGLE_QUOTES);

    private Rules() {}

    public static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** A member that is null stands for one that is absent. */
    public static Tree tree(String text) {
        try (JsonParser in = JSON.createParser(text)) {
            in.nextToken();
            Tree tree = (Tree) JsonReader.read(in);
            for (int i = tree.size() - 1; i >= 0; i--) {
                if (tree.valueAt(i) == Null.VALUE) {
                    tree.remove(tree.keyAt(i));
                }
            }
            return tree;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An enabled pipeline. Each processor is given by its members, without braces, and is enabled too. */
    public static JsonNode definition(String query, String... processors) {
        ObjectNode pipeline = JSON.createObjectNode().put("name", "p").put("is_enabled", true);
        pipeline.putObject("filter").put("query", query);
        ArrayNode list = pipeline.putArray("processors");
        for (String processor : processors) {
            list.add(json("{'is_enabled': true, " + processor + "}"));
        }
        return pipeline;
    }

    public static Pipeline pipeline(String query, String... processors) {
        return Pipeline.compile(definition(query, processors), Limits.NONE, RESOURCES);
    }

    public static RuleSet rules(Pipeline... pipelines) {
        return new RuleSet(Preprocessing.DEFAULTS, TimeZones.UTC, List.of(pipelines), Limits.DEFAULTS);
    }

    public static String grok(String rules) {
        return "'type': 'grok-parser', 'grok': {'match_rules': " + TextNode.valueOf(rules) + "}";
    }

    public static RawLog log(String line) {
        return log(line, RawLog.Shipper.UNKNOWN);
    }

    public static RawLog log(String line, RawLog.Shipper shipper) {
        byte[] bytes = line.getBytes(UTF_8);
        return new RawLog(bytes, 0, bytes.length, shipper, NOW);
    }

    /** Runs processors on an event with these attributes, without preprocessing. */
    public static Event process(String attributes, String... processors) {
        return process(new Event(NOW, tree(attributes)), processors);
    }

    public static Event process(Event event, String... processors) {
        rules(pipeline("*", processors)).applyPipelines(event, new Context());
        return event;
    }

    public static void assertMaps(String before, String processor, String after) {
        Event event = process(before, processor);
        assertThat(event.attributes()).isEqualTo(tree(after));
        assertThat(event.flags()).isEmpty();
    }

    public static void assertLeaves(String attributes, String processor) {
        assertMaps(attributes, processor, attributes);
    }

    /** The faults of a pipeline with these processors, under the default limits. */
    public static List<String> faults(String... processors) {
        return faultsOf(() -> Pipeline.compile(definition("*", processors), Limits.DEFAULTS, RESOURCES));
    }

    public static List<String> faultsOf(Runnable compiler) {
        try {
            compiler.run();
            return List.of();
        } catch (InvalidDefinitionException e) {
            return e.problems().stream().map(Problem::toString).toList();
        }
    }
}

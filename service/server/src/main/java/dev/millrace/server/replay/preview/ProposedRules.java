package dev.millrace.server.replay.preview;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.PlacedPipeline;
import dev.millrace.server.rules.RuleDocument;
import dev.millrace.server.rules.StoredPipeline;
import dev.millrace.server.rules.pipelines.Clones;
import dev.millrace.server.rules.pipelines.Nesting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the pipelines that a preview request proposes, as the rule document that saving them would give. */
record ProposedRules(ActiveRules live) {

    /** Faults are reported to {@code given}. */
    static RuleDocument read(Definition given, ActiveRules live) {
        if (Stream.of("pipeline", "pipelines", "pipeline_ids")
                        .filter(given::has)
                        .count()
                != 1) {
            given.problem("pipeline", "give exactly one of pipeline, pipelines and pipeline_ids");
        }
        String id = given.optionalText("pipeline_id");
        if (id != null && (!given.has("pipeline") || live.document().find(id).isEmpty())) {
            given.problem("pipeline_id", "must be the id of the existing pipeline that `pipeline` replaces");
        }
        ProposedRules draft = new ProposedRules(live);
        RuleDocument document = live.document();
        document = given.read(
                "pipeline",
                json -> draft.withinCount(live.document().withAnywhere(draft.pipeline(json, id))),
                document);
        document = given.read("pipelines", list -> draft.ofAll(list, json -> draft.pipeline(json, null)), document);
        document = given.read("pipeline_ids", list -> draft.ofAll(list, draft::existing), document);
        return Clones.withOriginalsSwitched(live, Nesting.completed(live.document(), document), integration -> false);
    }

    private StoredPipeline pipeline(JsonNode json, @Nullable String replacedId) {
        Optional<StoredPipeline> old = live.document()
                .find(replacedId == null ? json.path("id").asText() : replacedId)
                .map(PlacedPipeline::alone);
        Limits limits = old.filter(StoredPipeline::isReadOnly).isPresent() ? Limits.NONE : live.limits();
        ObjectNode definition = Pipeline.compile(json, limits, live.resources()).definition();
        return old.map(stored -> stored.withDefinition(definition))
                .orElseGet(() -> StoredPipeline.of(StoredPipeline.newId(), definition));
    }

    private StoredPipeline existing(JsonNode id) {
        return live.document()
                .pipeline(id.asText())
                .orElseThrow(() -> new InvalidDefinitionException("", "is no pipeline's id"));
    }

    private RuleDocument ofAll(JsonNode list, Function<JsonNode, StoredPipeline> reader) {
        if (!list.isArray()) {
            throw new InvalidDefinitionException("", "must be a list");
        }
        // Before anything is compiled. The integration pipelines do not count.
        live.limits()
                .checkPipelineCount(list.size()
                        - (live.document().pipelines().size() - live.document().countedPipelines()));
        Map<String, StoredPipeline> pipelines = new LinkedHashMap<>();
        InvalidDefinitionException.checkEach(list, each -> {
            StoredPipeline pipeline = reader.apply(each);
            if (pipelines.put(pipeline.id(), pipeline) != null) {
                throw new InvalidDefinitionException("", "is listed twice");
            }
        });
        return withinCount(live.document().withPipelines(List.copyOf(pipelines.values())));
    }

    private RuleDocument withinCount(RuleDocument document) {
        if (document.countedPipelines() > live.document().countedPipelines()) {
            live.limits().checkPipelineCount(document.countedPipelines());
        }
        return document;
    }
}

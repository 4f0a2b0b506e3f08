package dev.millrace.server.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.millrace.server.platform.database.StoredJson;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Everything that decides what becomes of one organization's logs, at one version.
 *
 * @param settings the JSON of each {@link Setting} that was ever saved, by its name
 */
public record RuleDocument(List<StoredPipeline> pipelines, Map<String, JsonNode> settings) {
    public static final RuleDocument EMPTY = new RuleDocument(List.of(), Map.of());

    public RuleDocument {
        pipelines = List.copyOf(pipelines);
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    }

    /** A top-level pipeline. See {@link #find} for nested ones too. */
    public Optional<StoredPipeline> pipeline(String id) {
        return pipelines.stream().filter(pipeline -> pipeline.id().equals(id)).findFirst();
    }

    /** Whether a top-level pipeline has this one's id and definition. */
    public boolean holds(StoredPipeline other) {
        return pipeline(other.id())
                .filter(own -> own.sha256().equals(other.sha256()))
                .isPresent();
    }

    /** Every pipeline, nested ones included, in the order in which they run. */
    public List<PlacedPipeline> placed() {
        return PlacedPipeline.allIn(pipelines);
    }

    /**
     * The pipeline with this id, wherever it is. A client that nests a pipeline with two calls first copies it into the
     * other, and then deletes it. Between the two, the id still means the top-level one.
     */
    public Optional<PlacedPipeline> find(String id) {
        return PlacedPipeline.allIn(pipeline(id).map(List::of).orElse(pipelines)).stream()
                .filter(each -> !id.isEmpty() && each.id().equals(id))
                .findFirst();
    }

    /** The clones that {@linkplain PlacedPipeline#standsInFor stand in for} an integration, nested ones included. */
    public Stream<PlacedPipeline> clonesOf(String integration) {
        return placed().stream().filter(each -> each.standsInFor(integration));
    }

    public boolean runsACloneOf(String integration) {
        return clonesOf(integration).anyMatch(PlacedPipeline::runs);
    }

    /** An integration's read-only pipeline, if it is installed. */
    public Optional<StoredPipeline> original(String integration) {
        return pipelines.stream()
                .filter(pipeline -> pipeline.origin() != null
                        && pipeline.origin().readOnly()
                        && pipeline.origin().integration().equals(integration))
                .findFirst();
    }

    /** How many pipelines count against the limit. */
    public int countedPipelines() {
        return (int)
                pipelines.stream().filter(pipeline -> !pipeline.isReadOnly()).count();
    }

    public RuleDocument withPipelines(List<StoredPipeline> others) {
        return new RuleDocument(others, settings);
    }

    /** Replaces the pipeline that has this one's id, or else puts this one last. */
    public RuleDocument with(StoredPipeline pipeline) {
        List<StoredPipeline> changed = new ArrayList<>(pipelines);
        pipeline(pipeline.id())
                .ifPresentOrElse(old -> changed.set(changed.indexOf(old), pipeline), () -> changed.add(pipeline));
        return withPipelines(changed);
    }

    /** As {@link #with(StoredPipeline)}, but the pipeline that is replaced may be nested. */
    public RuleDocument withAnywhere(StoredPipeline pipeline) {
        return with(find(pipeline.id()).map(old -> old.holderWith(pipeline)).orElse(pipeline));
    }

    public RuleDocument without(PlacedPipeline pipeline) {
        return pipeline.isNested() ? with(pipeline.holderWithout()) : without(pipeline.id());
    }

    public RuleDocument without(String pipelineId) {
        return withPipelines(pipelines.stream()
                .filter(pipeline -> !pipeline.id().equals(pipelineId))
                .toList());
    }

    public <T> T get(Setting<T> setting) {
        return setting.read().apply(json(setting));
    }

    JsonNode json(Setting<?> setting) {
        return settings.getOrDefault(setting.name(), JsonNodeFactory.instance.objectNode());
    }

    public <T> RuleDocument with(Setting<T> setting, T value) {
        Map<String, JsonNode> changed = new HashMap<>(settings);
        changed.put(setting.name(), StoredJson.tree(Objects.requireNonNull(value)));
        return new RuleDocument(pipelines, changed);
    }
}

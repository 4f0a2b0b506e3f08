package dev.millrace.server.ascode;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.grok.Spelling;
import dev.millrace.integrations.Integration;
import dev.millrace.integrations.Library;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.server.history.Rewrite;
import dev.millrace.server.rules.Origin;
import dev.millrace.server.rules.Release;
import dev.millrace.server.rules.RuleDocument;
import dev.millrace.server.rules.StoredPipeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out an organization's pipelines from the declared ones. */
final class PipelineMerge {
    private static final Pattern ID = Pattern.compile("[\\w-]{22}");

    private final Rewrite rewrite;
    private final RuleDocument current;
    private final List<DeclaredPipeline> declared;
    private final Map<Integer, String> matches = new HashMap<>();
    private final Map<String, StoredPipeline> merged = new LinkedHashMap<>();

    private PipelineMerge(Rewrite rewrite, List<DeclaredPipeline> declared) {
        this.rewrite = rewrite;
        this.current = rewrite.latest().document();
        this.declared = declared;
    }

    static void apply(Rewrite rewrite, List<DeclaredPipeline> declared, boolean prune) {
        new PipelineMerge(rewrite, declared).merge(prune);
    }

    private void merge(boolean prune) {
        // Too many are refused before any is compiled.
        int count = (int)
                declared.stream().filter(each -> each.definition() != null).count();
        if (count > current.countedPipelines()) {
            rewrite.latest().limits().checkPipelineCount(count);
        }
        // Both first, because a file that was copied to start a new pipeline still has the old one's id.
        match("id", "name");
        match("id");
        match("name");
        for (int i = 0; i < declared.size(); i++) {
            DeclaredPipeline each = declared.get(i);
            String match = matches.get(i);
            String file = each.file();
            String place = "pipelines[" + i + "]" + (each.definition() == null ? "" : ".definition");
            rewrite.attempt(
                    problem -> file == null ? problem.within(place) : problem.inFile(file), () -> add(each, match));
        }
        List<StoredPipeline> pipelines = new ArrayList<>(merged.values());
        List<StoredPipeline> kept = new ArrayList<>();
        int place = 0;
        // What was not declared stays behind the pipeline that it followed.
        for (StoredPipeline old : current.pipelines()) {
            if (merged.containsKey(old.id())) {
                place = pipelines.indexOf(merged.get(old.id())) + 1;
            } else if (old.isReadOnly()) {
                pipelines.add(place++, gainsAClone(old) ? old.withEnabled(false) : old);
            } else if (!prune) {
                pipelines.add(place++, old);
                kept.add(old);
            }
        }
        rewrite.setPipelines(pipelines, kept);
    }

    private void match(String... keys) {
        for (StoredPipeline old : current.pipelines()) {
            if (!old.isReadOnly() && !matches.containsValue(old.id())) {
                ObjectNode known = old.declared();
                IntStream.range(0, declared.size())
                        .filter(i -> !matches.containsKey(i)
                                && Stream.of(keys)
                                        .allMatch(key -> declared.get(i)
                                                .text(key)
                                                .equals(known.path(key).asText())))
                        .findFirst()
                        .ifPresent(i -> matches.put(i, old.id()));
            }
        }
    }

    private void add(DeclaredPipeline each, @Nullable String match) {
        JsonNode definition = each.definition();
        String integration = each.integration();
        if (definition != null && integration == null && each.enabled() == null) {
            if (definition.path("is_read_only").asBoolean()) {
                throw new InvalidDefinitionException(
                        "is_read_only",
                        "an integration pipeline is named in the order, and has no definition of its own");
            }
            StoredPipeline pipeline = rewrite.defined(match == null ? newId(each.text("id")) : match, definition);
            merged.put(pipeline.id(), clonedFrom(each.text(StoredPipeline.CLONED_FROM), pipeline));
        } else if (integration != null && definition == null) {
            StoredPipeline pipeline = installed(integration).withEnabled(!Boolean.FALSE.equals(each.enabled()));
            if (merged.put(pipeline.id(), pipeline) != null) {
                throw new InvalidDefinitionException("integration", integration + " is listed twice");
            }
        } else {
            throw new InvalidDefinitionException(
                    "", "must have either a definition, or an integration with is_enabled");
        }
    }

    /** The declared id if it is free, so that a later renaming is known as one in every organization. */
    private String newId(String wanted) {
        boolean free = ID.matcher(wanted).matches()
                && current.pipeline(wanted).isEmpty()
                && !merged.containsKey(wanted)
                && Library.bundled().withId(wanted).isEmpty();
        return free ? wanted : StoredPipeline.newId();
    }

    private StoredPipeline installed(String name) {
        return current.from(name).filter(StoredPipeline::isReadOnly).findFirst().orElseGet(() -> {
            Integration integration = inLibrary("integration", name);
            return current.pipeline(integration.id())
                    .orElseGet(() -> StoredPipeline.installed(
                            integration, integration.compile(rewrite.latest().resources())));
        });
    }

    private static StoredPipeline clonedFrom(String name, StoredPipeline pipeline) {
        if (name.equals(integrationOf(pipeline))) {
            return pipeline;
        }
        return pipeline.withOrigin(
                name.isEmpty()
                        ? null
                        : new Origin(inLibrary(StoredPipeline.CLONED_FROM, name).name(), false, Release.THIS));
    }

    /** As when it is cloned: both would parse a log. */
    private boolean gainsAClone(StoredPipeline installed) {
        return merged.values().stream()
                .anyMatch(other -> other.isEnabled()
                        && current.pipeline(other.id()).isEmpty()
                        && integrationOf(other).equals(integrationOf(installed)));
    }

    private static String integrationOf(StoredPipeline pipeline) {
        Origin origin = pipeline.origin();
        return origin == null ? "" : origin.integration();
    }

    private static Integration inLibrary(String key, String name) {
        Integration integration = Library.bundled().forSource(name);
        if (integration == null) {
            String hint = Library.bundled().nearest(name).stream()
                    .findFirst()
                    .map(near -> "; " + Spelling.guess(near))
                    .orElse("");
            throw new InvalidDefinitionException(key, "the library has no \"" + name + "\"" + hint);
        }
        return integration;
    }
}

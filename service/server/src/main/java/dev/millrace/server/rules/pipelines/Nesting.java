package dev.millrace.server.rules.pipelines;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimap;
import dev.millrace.integrations.Integration;
import dev.millrace.integrations.Library;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.server.rules.LibraryOrigin;
import dev.millrace.server.rules.PlacedPipeline;
import dev.millrace.server.rules.RuleDocument;
import dev.millrace.server.rules.StoredPipeline;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Completes a change so that a pipeline stays the same one wherever it is moved: it keeps its id, the integration that it
 * is a clone of, and its disabled grok rules. A client may send none of these, since Terraform drops the members that it
 * does not know.
 */
public final class Nesting {
    private final RuleDocument before;
    private final List<PlacedPipeline> earlier;
    /** The next pipelines. The changed ones are copies, whose nested pipelines are completed in place. */
    private final List<StoredPipeline> drafts;

    private final List<PlacedPipeline> all;
    /** The pipelines that are nested in the changed ones. */
    private final List<PlacedPipeline> edited;

    private Nesting(RuleDocument before, RuleDocument next) {
        this.before = before;
        this.earlier = before.placed();
        this.drafts = next.pipelines().stream()
                .map(each -> isChanged(each) ? copyOf(each) : each)
                .toList();
        this.all = PlacedPipeline.allIn(drafts);
        this.edited = all.stream()
                .filter(each -> each.isNested() && isChanged(each.holder()))
                .toList();
    }

    /** @throws InvalidDefinitionException if a nested pipeline is cloned from something that the library lacks */
    public static RuleDocument completed(RuleDocument before, RuleDocument next) {
        Nesting nesting = new Nesting(before, next);
        nesting.edited.forEach(Nesting::dropUnusableId);
        nesting.dropRepeatedIds();
        nesting.restoreOmittedIds();
        nesting.edited.forEach(nesting::completeClonedFrom);
        return nesting.withDisabledRulesMoved(next.withPipelines(
                nesting.drafts.stream().map(nesting::finished).toList()));
    }

    /** A nested copy of an integration pipeline is a clone, and the id stays with the original. */
    private static void dropUnusableId(PlacedPipeline nested) {
        Optional<Integration> original = Library.bundled().withId(nested.id());
        original.ifPresent(integration -> nested.definition().put(StoredPipeline.CLONED_FROM, integration.name()));
        if (original.isPresent() || nested.id().equals(nested.holder().id())) {
            nested.definition().remove(PlacedPipeline.ID);
        }
    }

    /** Of nested pipelines with one id, the one that had it before keeps it, so a copy takes over nobody's rights. */
    private void dropRepeatedIds() {
        Map<String, List<PlacedPipeline>> byId = all.stream()
                .filter(each -> each.isNested() && !each.id().isEmpty())
                .collect(Collectors.groupingBy(PlacedPipeline::id));
        byId.forEach((id, sharing) -> earlier.stream()
                .filter(old -> old.isNested() && old.id().equals(id))
                .findFirst()
                .ifPresent(old -> sharing.sort(Comparator.comparing(
                                (PlacedPipeline each) -> !each.enclosing().equals(old.enclosing()))
                        .thenComparing(each -> !each.name().equals(old.name()))
                        .thenComparing(each -> !each.place().equals(old.place())))));
        byId.values().stream()
                .flatMap(sharing -> sharing.stream().skip(1))
                .forEach(copy -> copy.definition().remove(PlacedPipeline.ID));
    }

    /** An id that would vanish goes to a nested pipeline that has appeared with the same name or content. */
    private void restoreOmittedIds() {
        Set<String> remaining = all.stream().map(PlacedPipeline::id).collect(Collectors.toSet());
        Set<List<String>> neverHadOne = earlier.stream()
                .filter(old -> old.id().isEmpty())
                .map(old -> List.of(old.holder().id(), old.name()))
                .collect(Collectors.toSet());
        List<BiPredicate<PlacedPipeline, PlacedPipeline>> likenesses = List.of(
                (old, fresh) -> old.name().equals(fresh.name()) && hasSameHolder(old, fresh),
                (old, fresh) -> old.name().equals(fresh.name()),
                (old, fresh) -> hasSameHolder(old, fresh) && hasSameContent(old, fresh));
        for (BiPredicate<PlacedPipeline, PlacedPipeline> isLike : likenesses) {
            for (PlacedPipeline old : earlier) {
                if (old.id().isEmpty() || old.holder().isReadOnly() || remaining.contains(old.id())) {
                    continue;
                }
                edited.stream()
                        .filter(fresh -> fresh.id().isEmpty() && isLike.test(old, fresh))
                        .filter(fresh ->
                                !neverHadOne.contains(List.of(fresh.holder().id(), fresh.name())))
                        .findFirst()
                        .ifPresent(fresh -> {
                            fresh.definition().put(PlacedPipeline.ID, old.id());
                            remaining.add(old.id());
                        });
            }
        }
    }

    private void completeClonedFrom(PlacedPipeline nested) {
        String known = nested.id().isEmpty() ? clonedFromOfLookalike(nested) : clonedFromBefore(nested.id());
        String given = nested.clonedFrom();
        // It is put back last, where compiling puts it, so that equal definitions have equal hashes.
        nested.definition().remove(StoredPipeline.CLONED_FROM);
        String name = given.isEmpty() || given.equals(known)
                ? known
                : Clones.inLibrary(nested.place() + "." + StoredPipeline.CLONED_FROM, given)
                        .name();
        if (!name.isEmpty()) {
            nested.definition().put(StoredPipeline.CLONED_FROM, name);
        }
    }

    private StoredPipeline finished(StoredPipeline draft) {
        if (!isChanged(draft)) {
            return draft;
        }
        Optional<StoredPipeline> old = before.pipeline(draft.id());
        if (old.isPresent() && old.get().definition().equals(draft.definition())) {
            return old.get().withOrigin(draft.origin());
        }
        String clonedFrom = old.isEmpty() && draft.origin() == null ? clonedFromBefore(draft.id()) : "";
        return StoredPipeline.of(draft.id(), draft.definition())
                .withDisabledRules(draft.disabledRules())
                .withOrigin(clonedFrom.isEmpty() ? draft.origin() : LibraryOrigin.clonedFrom(clonedFrom));
    }

    /** An edit gives disabled grok rules a new chance, but a move leaves them as costly as they were. */
    private RuleDocument withDisabledRulesMoved(RuleDocument next) {
        Multimap<List<Object>, String> disabled = HashMultimap.create();
        for (PlacedPipeline old : earlier) {
            forEachProcessor(
                    old,
                    (processor, place) -> old.holder().disabledRules().stream()
                            .filter(rule -> rule.startsWith(place + "."))
                            .forEach(rule -> disabled.put(processor, rule.substring(place.length()))));
        }
        if (disabled.isEmpty() || !hasAMove(next)) {
            return next;
        }
        RuleDocument result = next;
        for (StoredPipeline holder : next.pipelines()) {
            if (isChanged(holder)) {
                Set<String> places = new HashSet<>();
                for (PlacedPipeline each : PlacedPipeline.allIn(List.of(holder))) {
                    forEachProcessor(
                            each,
                            (processor, place) -> disabled.get(processor).forEach(rule -> places.add(place + rule)));
                }
                result = result.with(holder.withDisabledRules(places));
            }
        }
        return result;
    }

    /** Whether a pipeline is somewhere new. One that had no id is known by its name. */
    private boolean hasAMove(RuleDocument next) {
        Set<List<String>> known = earlier.stream().map(Nesting::whereabouts).collect(Collectors.toSet());
        return next.placed().stream()
                .filter(each -> !known.contains(whereabouts(each)))
                .anyMatch(each -> earlier.stream()
                        .anyMatch(old -> old.id().isEmpty()
                                ? old.name().equals(each.name())
                                : old.id().equals(each.id())));
    }

    private static List<String> whereabouts(PlacedPipeline pipeline) {
        return List.of(
                pipeline.holder().id(), pipeline.place(), pipeline.id().isEmpty() ? pipeline.name() : pipeline.id());
    }

    /** Gives each processor that is no pipeline, as its pipeline's name and its definition, with its place. */
    private static void forEachProcessor(PlacedPipeline pipeline, BiConsumer<List<Object>, String> action) {
        JsonNode processors = pipeline.definition().path(PlacedPipeline.PROCESSORS);
        for (int i = 0; i < processors.size(); i++) {
            if (!PlacedPipeline.isPipeline(processors.get(i))) {
                action.accept(List.of(pipeline.name(), processors.get(i)), pipeline.placeOfProcessor(i));
            }
        }
    }

    private String clonedFromBefore(String id) {
        return earlier.stream()
                .filter(old -> old.id().equals(id))
                .map(PlacedPipeline::clonedFrom)
                .findFirst()
                .orElse("");
    }

    /** Without an id, a clone is known by its content, or by its name if it has stayed in the same pipeline. */
    private String clonedFromOfLookalike(PlacedPipeline nested) {
        Predicate<PlacedPipeline> hasStayed = old -> old.isNested()
                && hasSameHolder(old, nested)
                && !old.name().isBlank()
                && old.name().equals(nested.name());
        return earlier.stream()
                .filter(old -> !old.clonedFrom().isEmpty() && (hasStayed.test(old) || hasSameContent(old, nested)))
                .map(PlacedPipeline::clonedFrom)
                .findFirst()
                .orElse("");
    }

    private boolean isChanged(StoredPipeline pipeline) {
        return !pipeline.isReadOnly() && !before.holds(pipeline);
    }

    private static boolean hasSameHolder(PlacedPipeline one, PlacedPipeline other) {
        return one.holder().id().equals(other.holder().id());
    }

    private static boolean hasSameContent(PlacedPipeline one, PlacedPipeline other) {
        return Stream.of("filter", PlacedPipeline.PROCESSORS)
                .allMatch(key ->
                        one.definition().path(key).equals(other.definition().path(key)));
    }

    private static StoredPipeline copyOf(StoredPipeline pipeline) {
        return new StoredPipeline(
                pipeline.id(),
                pipeline.definition().deepCopy(),
                pipeline.sha256(),
                pipeline.disabledRules(),
                pipeline.origin());
    }
}

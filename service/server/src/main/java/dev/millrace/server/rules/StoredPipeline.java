package dev.millrace.server.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.integrations.Integration;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.server.platform.database.StoredJson;
import java.util.Base64;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.security.crypto.keygen.KeyGenerators;

/**
 * A pipeline in an organization's rules.
 *
 * @param definition normalised, without the fields that the server sets; never changed in place
 * @param sha256 of the definition
 * @param disabledRules the places of grok rules that kept exhausting their budget
 * @param origin null unless it is an integration pipeline or a clone of one
 */
public record StoredPipeline(
        String id,
        ObjectNode definition,
        String sha256,
        Set<String> disabledRules,
        @Nullable LibraryOrigin origin) {
    public static final String CLONED_FROM = "cloned_from";

    public static StoredPipeline of(String id, ObjectNode definition) {
        return new StoredPipeline(id, definition, StoredJson.sha256(StoredJson.write(definition)), Set.of(), null);
    }

    /** A pipeline of this release's library, read-only. */
    public static StoredPipeline installed(Integration integration, Pipeline compiled) {
        return of(integration.id(), compiled.definition())
                .withOrigin(new LibraryOrigin(integration.name(), true, Release.THIS));
    }

    /** 22 URL-safe characters, as in Datadog. */
    public static String newId() {
        byte[] id = KeyGenerators.secureRandom(16).generateKey();
        return Base64.getUrlEncoder().withoutPadding().encodeToString(id);
    }

    public String name() {
        return definition.path("name").asText();
    }

    /** As it stands in a file of rules. The members are shared with the definition. */
    public ObjectNode declared() {
        ObjectNode declared = definition.objectNode().put("id", id).put("name", name());
        if (origin != null && !origin.readOnly()) {
            declared.put(CLONED_FROM, origin.integration());
        }
        return declared.setAll(definition);
    }

    public StoredPipeline withDisabledRules(Set<String> places) {
        return new StoredPipeline(id, definition, sha256, Set.copyOf(places), origin);
    }

    public boolean isEnabled() {
        return definition.path("is_enabled").asBoolean();
    }

    public boolean isReadOnly() {
        return origin != null && origin.readOnly();
    }

    /** Whether another definition compiles, without limits, to this one. */
    public boolean isMeantBy(JsonNode other, Resources resources) {
        try {
            return Pipeline.compile(other, Limits.NONE, resources).definition().equals(definition);
        } catch (InvalidDefinitionException e) {
            return false;
        }
    }

    /** Another definition gives the disabled grok rules a new chance. */
    public StoredPipeline withDefinition(ObjectNode other) {
        StoredPipeline changed = of(id, other).withOrigin(origin);
        return changed.sha256.equals(sha256) ? this : changed;
    }

    public StoredPipeline withEnabled(boolean enabled) {
        return withDefinition(definition.deepCopy().put("is_enabled", enabled)).withDisabledRules(disabledRules);
    }

    public StoredPipeline withOrigin(@Nullable LibraryOrigin other) {
        return new StoredPipeline(id, definition, sha256, disabledRules, other);
    }
}

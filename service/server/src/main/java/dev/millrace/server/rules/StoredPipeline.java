package dev.millrace.server.rules;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.server.database.StoredJson;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Set;

/**
 * A pipeline in an organization's rules.
 *
 * @param definition normalised, without the fields that the server sets; never changed in place
 * @param sha256 of the definition
 * @param disabledRules the places of grok rules that kept exhausting their budget
 */
public record StoredPipeline(String id, ObjectNode definition, String sha256, Set<String> disabledRules) {
    private static final SecureRandom RANDOM = new SecureRandom();

    public static StoredPipeline of(String id, ObjectNode definition) {
        return new StoredPipeline(id, definition, StoredJson.sha256(StoredJson.write(definition)), Set.of());
    }

    /** 22 URL-safe characters, as in Datadog. */
    public static String newId() {
        byte[] id = new byte[16];
        RANDOM.nextBytes(id);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(id);
    }

    public String name() {
        return definition.path("name").asText();
    }

    public StoredPipeline withDisabledRules(Set<String> places) {
        return new StoredPipeline(id, definition, sha256, Set.copyOf(places));
    }
}

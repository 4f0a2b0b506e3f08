package dev.millrace.server.organizations;

import dev.millrace.server.access.KeyKind;
import dev.millrace.server.access.KeyStore;
import dev.millrace.server.config.Variables;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The operator's keys that the service started with: those in the environment, or ones generated for want of them.
 *
 * @param generated whether a key exists only here, and so must be shown
 */
public record FirstKeys(
        String organization,
        @Nullable String apiKey,
        @Nullable String applicationKey,
        boolean generated) {
    private static final String NAME = "First key";

    /**
     * Creates the operator's organization if need be, and registers the keys.
     *
     * @param always whether to generate missing keys on a later start too; the earlier ones cannot be shown again
     */
    public static FirstKeys establish(
            OrganizationStore organizations, KeyStore keys, Variables variables, boolean always) {
        boolean generate = (organizations.operator().isEmpty() && organizations.createOperator()) || always;
        String organization = organizations.operator().orElseThrow();
        Optional<String> givenApiKey = variables.get(Variables.API_KEY);
        Optional<String> givenApplicationKey = variables.get(Variables.APP_KEY);
        String apiKey = givenApiKey.orElse(generate ? KeyKind.API.newKey() : null);
        String applicationKey = givenApplicationKey.orElse(generate ? KeyKind.APPLICATION.newKey() : null);
        if (apiKey != null) {
            keys.add(organization, KeyKind.API, NAME, apiKey);
        }
        if (applicationKey != null) {
            keys.add(organization, KeyKind.APPLICATION, NAME, applicationKey);
        }
        boolean generated = generate && (givenApiKey.isEmpty() || givenApplicationKey.isEmpty());
        return new FirstKeys(organization, apiKey, applicationKey, generated);
    }

    @Override
    public String toString() {
        return "keys of " + organization;
    }
}

package dev.millrace.flowfiles.aws;

import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.plugin.PluginContext;
import dev.millrace.runtime.plugin.Secrets;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The {@code aws} extension: secrets, and named sets of {@link AwsOptions} that plugins share. */
final class AwsExtension implements Secrets {
    static final String DEFAULT_CONFIGURATION = "default";

    private final Map<String, AwsOptions> configurations = new HashMap<>();
    private final Map<String, Secret> secrets = new TreeMap<>();

    AwsExtension(Options options, PluginContext context) {
        Options named = options.object("configurations");
        for (String name : named.keys()) {
            Options configuration = named.object(name);
            configuration.needless("use_aws_sdk_default");
            configurations.put(name, AwsSection.readPrefixed(configuration, ""));
        }
        AwsOptions shared = configurations.getOrDefault(DEFAULT_CONFIGURATION, AwsOptions.NONE);
        Options declared = options.object("secrets");
        declared.keys().forEach(id -> secrets.put(id, new Secret(declared.object(id), shared, context.clock())));
    }

    Map<String, AwsOptions> configurations() {
        return configurations;
    }

    @Override
    public Set<String> ids() {
        return Collections.unmodifiableSet(secrets.keySet());
    }

    @Override
    public String value(String id, @Nullable String key) throws IOException {
        Secret secret = secrets.get(id);
        if (secret == null) {
            throw new IOException("the secret \"" + id + "\" is not declared");
        }
        return key == null ? secret.text() : secret.member(key);
    }
}

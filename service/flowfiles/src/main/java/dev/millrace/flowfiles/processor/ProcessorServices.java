package dev.millrace.flowfiles.processor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.rules.file.Documents;
import dev.millrace.rules.flow.Options;
import dev.millrace.rules.pipeline.PipelineLibrary;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a flow's processors need beside their options. */
public record ProcessorServices(
        Resources resources,
        GeoDatabases databases,
        @Nullable PipelineLibrary library) {
    private static final long MAX_FILE_BYTES = 20 << 20;
    private static final Resources NO_RESOURCES = new Resources(value -> null, table -> null);

    /** Takes the services from the hosting process, with stand-ins for those that it does not provide. */
    public static ProcessorServices of(PluginContext context) {
        return new ProcessorServices(
                context.service(Resources.class).orElse(NO_RESOURCES),
                context.service(GeoDatabases.class).orElse(GeoDatabases.UNSET),
                context.service(PipelineLibrary.class).orElse(null));
    }

    /**
     * A JSON or YAML file. Empty if it is missing while the flow is only being checked.
     *
     * @throws IllegalArgumentException if it cannot be read
     */
    Optional<JsonNode> document(String name, Options options) {
        Path file = Path.of(name);
        if (!Files.exists(file)) {
            if (options.variables().checking()) {
                return Optional.empty();
            }
            throw new IllegalArgumentException("there is no file " + name);
        }
        try {
            if (!Files.isRegularFile(file) || Files.size(file) > MAX_FILE_BYTES) {
                throw new IOException("it must be a file of at most " + (MAX_FILE_BYTES >> 20) + " MB");
            }
            return Optional.of(Documents.parse(name, Files.readAllBytes(file)));
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot read " + name + ": " + e.getMessage(), e);
        }
    }
}

package dev.millrace.integrations;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.file.Documents;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.rules.pipeline.Resources;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One pipeline of the library. Each part of its file is parsed when it is first asked for. */
public final class Integration {
    private static final String KEY = "integration";

    private final String name;
    private final byte[] content;
    private @Nullable Description description;
    private @Nullable ObjectNode definition;

    Integration(String name, byte[] content) {
        this.name = name;
        this.content = content;
    }

    /** The name of its file, which is also its first source. */
    public String name() {
        return name;
    }

    /** A pipeline id that is the same in every organization and release. */
    public String id() {
        UUID hash = UUID.nameUUIDFromBytes((KEY + ":" + name).getBytes(UTF_8));
        ByteBuffer bytes = ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(hash.getMostSignificantBits())
                .putLong(hash.getLeastSignificantBits());
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
    }

    /** Parses only its own lines of the file, since finding a source may take the descriptions of the whole library. */
    public synchronized Description description() {
        if (description == null) {
            String block = Documents.text(fileName(), content)
                    .lines()
                    .dropWhile(line -> !line.startsWith(KEY + ":"))
                    .takeWhile(
                            line -> line.startsWith(KEY + ":") || line.isEmpty() || !Character.isLetter(line.charAt(0)))
                    .collect(Collectors.joining("\n"));
            try {
                description = Description.read(Documents.parse(fileName(), ("---\n" + block).getBytes(UTF_8)));
            } catch (InvalidDefinitionException e) {
                throw new IllegalStateException(fileName() + " needs a valid key " + KEY + ": " + e.getMessage(), e);
            }
        }
        return description;
    }

    /** A new pipeline, with statistics of its own. */
    public Pipeline compile(Resources resources) {
        return Pipeline.compile(definition(), Limits.NONE, resources);
    }

    private synchronized ObjectNode definition() {
        if (definition == null) {
            definition = ((ObjectNode) Documents.parse(fileName(), content)).without(KEY);
        }
        return definition;
    }

    private String fileName() {
        return name + Library.ENDING;
    }

    @Override
    public String toString() {
        return name;
    }
}

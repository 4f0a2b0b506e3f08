package dev.millrace.server.api;

import dev.millrace.server.database.StoredJson;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.Arrays;
import java.util.List;
import org.eclipse.jetty.http.HttpStatus;

/**
 * Keeps two editors from overwriting each other. A route takes {@code @BeanParam IfMatch} and, under the lock of its
 * change, calls {@link #require} with what its {@link Tagged} GET would now return. A tag follows from that entity
 * alone, so edits to different things never conflict.
 */
public final class IfMatch {
    private static final int TAG_LENGTH = 32;

    /** An entity that stands for all the rules. Its tag is their version. */
    public interface Versioned {
        long version();
    }

    private final List<String> tags;

    public IfMatch(@HeaderParam(HttpHeaders.IF_MATCH) List<String> headers) {
        tags = headers.stream()
                .flatMap(header -> Arrays.stream(header.split(",", -1)))
                .map(IfMatch::bare)
                .toList();
    }

    /** Refuses with a 412 if the request names tags and the entity has none of them. */
    public void require(Object current) {
        if (!tags.isEmpty() && !tags.contains("*") && !tags.contains(tagOf(current))) {
            throw new ApiException(
                    HttpStatus.PRECONDITION_FAILED_412,
                    "This has changed since it was read, so If-Match no longer fits. Read it again and redo the edit");
        }
    }

    public void requireVersion(long current) {
        require((Versioned) () -> current);
    }

    /** Whatever compresses a reply marks its tag, as weak or with a suffix. */
    private static String bare(String tag) {
        return tag.strip().replaceAll("^W/|\"|--?gzip", "");
    }

    private static String tagOf(Object entity) {
        return entity instanceof Versioned versioned
                ? Long.toString(versioned.version())
                : StoredJson.sha256(StoredJson.write(entity)).substring(0, TAG_LENGTH);
    }

    @Tagged
    static final class Tagging implements ContainerResponseFilter {
        @Override
        public void filter(ContainerRequestContext request, ContainerResponseContext response) {
            Object entity = response.getEntity();
            if (entity != null && HttpStatus.isSuccess(response.getStatus())) {
                response.getHeaders().putSingle(HttpHeaders.ETAG, '"' + tagOf(entity) + '"');
            }
        }
    }
}

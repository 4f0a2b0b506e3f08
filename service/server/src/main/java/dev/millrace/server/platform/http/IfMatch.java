package dev.millrace.server.platform.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.server.platform.database.StoredJson;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jetty.http.HttpStatus;

/**
 * Keeps two editors from overwriting each other. A route takes {@code @BeanParam IfMatch} and, under the lock of its
 * change, calls {@link #require} with what its {@link Tagged} GET would now return. A tag follows from that entity
 * alone, so edits to different things never conflict.
 */
public final class IfMatch {
    private static final int TAG_LENGTH = 32;
    /** The members in which some routes wrap the one thing that they return. */
    private static final Set<String> ENVELOPES = Set.of("data", "org");
    /** These members report on a thing and change without an edit of it, so they cause no conflict. */
    private static final Set<String> REPORTED = Set.of("is_rate_limited", "status", "used_by", "warnings");
    /** Keys are sorted because the order of a hash map differs from one node to the next. */
    private static final ObjectMapper CANONICAL = JsonMapper.builder()
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .build();

    /** An entity that stands for all the rules. Its tag is their version. */
    public interface Versioned {
        long version();
    }

    private final List<String> tags;
    private final boolean onlyIfAbsent;

    public IfMatch(
            @HeaderParam(HttpHeaders.IF_MATCH) List<String> headers,
            @HeaderParam(HttpHeaders.IF_NONE_MATCH) List<String> noneMatch) {
        onlyIfAbsent = noneMatch.contains("*");
        tags = headers.stream()
                .flatMap(header -> Arrays.stream(header.split(",", -1)))
                .map(IfMatch::bare)
                .toList();
    }

    /** Refuses with a 412 if the request names tags and the entity has none of them. */
    public void require(Object current) {
        if (!tags.isEmpty() && !tags.contains("*") && !tags.contains(tagOf(current))) {
            throw stale();
        }
    }

    /** For a route that creates or replaces. With {@code If-None-Match: *} it may only create. */
    public void requireIfPresent(Optional<?> current) {
        if (current.isEmpty() && !tags.isEmpty()) {
            throw stale();
        }
        if (current.isPresent() && onlyIfAbsent) {
            throw new ApiException(
                    HttpStatus.PRECONDITION_FAILED_412, "This exists already, and If-None-Match forbids replacing it");
        }
        current.ifPresent(this::require);
    }

    /** A reply that shows a part of something, such as a role's users, and carries the tag of the whole. */
    public static Response taggedAs(Object whole, Object part) {
        return Response.ok(part).header(HttpHeaders.ETAG, quotedTagOf(whole)).build();
    }

    public void requireVersion(long current) {
        require((Versioned) () -> current);
    }

    /** Whatever compresses a reply marks its tag, as weak or with a suffix. */
    private static String bare(String tag) {
        return tag.strip().replaceAll("^W/|\"|--?gzip", "");
    }

    private static ApiException stale() {
        return new ApiException(
                HttpStatus.PRECONDITION_FAILED_412,
                "This has changed since it was read, so If-Match no longer fits. Read it again and redo the edit");
    }

    private static String quotedTagOf(Object entity) {
        return '"' + tagOf(entity) + '"';
    }

    /** A thing has the same tag in its own reply and as an item of a list. */
    private static String tagOf(Object entity) {
        if (entity instanceof Versioned versioned) {
            return Long.toString(versioned.version());
        }
        JsonNode thing = CANONICAL.valueToTree(entity);
        if (thing.size() == 1
                && thing.isObject()
                && ENVELOPES.contains(thing.fieldNames().next())) {
            thing = thing.elements().next();
        }
        if (thing instanceof ObjectNode members) {
            members.remove(REPORTED);
            // Datadog reports how an archive is doing among its attributes.
            if (members.get("attributes") instanceof ObjectNode attributes) {
                attributes.remove("state");
            }
        }
        return StoredJson.sha256(StoredJson.write(thing)).substring(0, TAG_LENGTH);
    }

    @Tagged
    static final class Tagging implements ContainerResponseFilter {
        @Override
        public void filter(ContainerRequestContext request, ContainerResponseContext response) {
            Object entity = response.getEntity();
            if (entity != null && HttpStatus.isSuccess(response.getStatus())) {
                response.getHeaders().putSingle(HttpHeaders.ETAG, quotedTagOf(entity));
            }
        }
    }

    @TaggedItems
    static final class ItemTagging implements ContainerResponseFilter {
        @Override
        public void filter(ContainerRequestContext request, ContainerResponseContext response) {
            if (!String.valueOf(request.getHeaderString("Prefer")).contains("item-etags")
                    || !HttpStatus.isSuccess(response.getStatus())) {
                return;
            }
            JsonNode reply = CANONICAL.valueToTree(response.getEntity());
            JsonNode items = reply.isArray()
                    ? reply
                    : reply.valueStream().filter(JsonNode::isArray).findFirst().orElseThrow();
            items.forEach(item -> ((ObjectNode) item).put("etag", quotedTagOf(item)));
            response.setEntity(reply);
        }
    }
}

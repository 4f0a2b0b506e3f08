package dev.millrace.flowfiles.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.millrace.grok.value.Null;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import java.util.Base64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One document of the first service map: a side of a call, or a service that takes part in none.
 *
 * @param domain the service that is called
 * @param resource the name of the span that answers
 * @param called whether this is the called side
 */
record Relationship(
        String service,
        @Nullable String kind,
        @Nullable String traceGroup,
        @Nullable String domain,
        @Nullable String resource,
        boolean called) {

    static Relationship isolated(String service, @Nullable String traceGroup) {
        return new Relationship(service, null, traceGroup, null, null, false);
    }

    Event toEvent(long now) {
        Object endpoint = domain == null || resource == null
                ? Null.VALUE
                : new Tree().put("domain", domain).put("resource", resource);
        Tree document = new Tree()
                .put("serviceName", service)
                .put("kind", Objects.requireNonNullElse(kind, Null.VALUE))
                .put("destination", called ? Null.VALUE : endpoint)
                .put("target", called ? endpoint : Null.VALUE)
                .put("traceGroupName", Objects.requireNonNullElse(traceGroup, Null.VALUE))
                .put("hashId", hash());
        return new Event(now, document).setType(Event.SERVICE_MAP);
    }

    /** This is the hash that Data Prepper computes, so that its documents and ours replace each other. */
    @SuppressWarnings("deprecation") // MD5 only makes an id here.
    private String hash() {
        String endpoint = domain == null ? "" : resource + "," + domain;
        String text = service + "," + kind + "," + traceGroup + "," + (called ? endpoint + "," : "," + endpoint);
        return Base64.getEncoder()
                .encodeToString(Hashing.md5().hashString(text, UTF_8).asBytes());
    }
}

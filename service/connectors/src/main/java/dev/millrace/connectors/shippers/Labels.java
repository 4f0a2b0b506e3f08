package dev.millrace.connectors.shippers;

import com.google.common.base.Splitter;
import dev.millrace.rules.event.RawLog;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collects the source, service, host and tags that a protocol has for some logs. The first value for a name counts, and
 * what the request's address says comes first.
 */
final class Labels {
    private final RawLog.Shipper requested;
    private final List<String> tags;
    private @Nullable String source;
    private @Nullable String service;
    private @Nullable String host;

    Labels(RawLog.Shipper requested) {
        this.requested = requested;
        this.source = requested.source();
        this.service = requested.service();
        this.host = requested.host();
        this.tags = new ArrayList<>(requested.tags());
    }

    Labels source(@Nullable String name) {
        source = first(source, name);
        return this;
    }

    Labels service(@Nullable String name) {
        service = first(service, name);
        return this;
    }

    Labels host(@Nullable String name) {
        host = first(host, name);
        return this;
    }

    /** Commas separate tags in many places, so none is left inside one. */
    Labels tag(String name, @Nullable String value) {
        if (value != null && !value.isBlank()) {
            tags.add((name + ":" + value).replace(',', '_'));
        }
        return this;
    }

    /** Adds whole tags, with commas between them. */
    Labels tags(@Nullable String list) {
        if (list != null) {
            Splitter.on(',').trimResults().omitEmptyStrings().split(list).forEach(tags::add);
        }
        return this;
    }

    RawLog.Shipper shipper() {
        return requested.named(source, service, host).tagged(List.copyOf(tags));
    }

    private static @Nullable String first(@Nullable String known, @Nullable String other) {
        return known == null || known.isBlank() ? other : known;
    }
}

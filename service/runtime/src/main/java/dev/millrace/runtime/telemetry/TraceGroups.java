package dev.millrace.runtime.telemetry;

import dev.millrace.grok.value.Null;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.window.Footprint;
import dev.millrace.runtime.window.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code otel_traces}: gives every span the name, end, duration and status of its trace's root. */
record TraceGroups(long holdMillis, long rememberMillis, int rememberedTraces) implements SpanProcessor {
    private static final String NAME = "traceGroup";
    private static final String FIELDS = "traceGroupFields";
    private static final int GROUP_BYTES = 480;

    static TraceGroups read(Options options) {
        options.needless("root_span_flush_delay");
        return new TraceGroups(
                options.seconds("trace_flush_interval", Duration.ofSeconds(180)).toMillis(),
                options.seconds("trace_group_cache_ttl", Duration.ofSeconds(15)).toMillis(),
                options.integer("trace_group_cache_max_size", 1_000_000, 0, Integer.MAX_VALUE));
    }

    @Override
    public Window newWindow() {
        return new Traces();
    }

    @Override
    public Duration hindsight() {
        return Duration.ofMillis(rememberMillis);
    }

    private record Group(String name, Tree fields, long since) {
        static Group of(Span root, long now) {
            Tree document = root.document();
            Tree fields = document.get(FIELDS) instanceof Tree given && given.get("endTime") instanceof String
                    ? given
                    : new Tree()
                            .put("endTime", Objects.requireNonNullElse(document.get("endTime"), Null.VALUE))
                            .put("durationInNanos", root.durationNanos())
                            .put("statusCode", root.statusCode());
            return new Group(document.get(NAME) instanceof String name ? name : root.name(), fields.freeze(), now);
        }

        Event fill(Event span) {
            span.attributes().put(NAME, name).put(FIELDS, fields);
            return span;
        }
    }

    /** Spans that came before their root. */
    private static final class Early {
        final List<Event> spans = new ArrayList<>();
        final long since;
        long bytes;

        Early(long since) {
            this.since = since;
        }
    }

    private final class Traces implements Window {
        private final Map<String, Group> groups = new LinkedHashMap<>();
        private final Map<String, Early> waiting = new LinkedHashMap<>();
        private long waitingBytes;

        @Override
        public void add(Event event, long now, Output out) {
            Span span = Span.of(event);
            if (span == null) {
                out.pass(event);
                return;
            }
            describe(span);
            Group group = span.parentId().isEmpty() ? remember(span, now) : groups.get(span.traceId());
            if (group == null) {
                Early early = waiting.computeIfAbsent(span.traceId(), first -> new Early(now));
                long bytes = Footprint.ofEvent(event);
                early.spans.add(event);
                early.bytes += bytes;
                waitingBytes += bytes;
                return;
            }
            Early early = span.parentId().isEmpty() ? waiting.remove(span.traceId()) : null;
            if (early != null) {
                waitingBytes -= early.bytes;
                GenerativeAi.summarise(early.spans, event);
                early.spans.forEach(child -> out.emit(group.fill(child)));
            }
            out.pass(group.fill(event));
        }

        @Override
        public void recall(Event event, long arrivedAt) {
            Span span = Span.of(event);
            if (span != null && span.parentId().isEmpty()) {
                remember(span, arrivedAt);
            }
        }

        @Override
        public void closeDue(long now, Output out) {
            while (heldSince() <= now - holdMillis) {
                releaseOldest(out);
            }
            Iterator<Group> oldest = groups.values().iterator();
            while (oldest.hasNext() && oldest.next().since() <= now - rememberMillis) {
                oldest.remove();
            }
        }

        @Override
        public boolean closeOldest(long now, Output out) {
            if (groups.isEmpty() && waiting.isEmpty()) {
                return false;
            }
            if (waiting.isEmpty() || (long) GROUP_BYTES * groups.size() > waitingBytes) {
                forgetOldest();
            } else {
                releaseOldest(out);
            }
            return true;
        }

        @Override
        public long heldSince() {
            return waiting.isEmpty()
                    ? NOTHING_HELD
                    : waiting.values().iterator().next().since;
        }

        @Override
        public long bytes() {
            return waitingBytes + (long) GROUP_BYTES * groups.size();
        }

        private Group remember(Span root, long now) {
            Group group = Group.of(root, now);
            groups.put(root.traceId(), group);
            if (groups.size() > rememberedTraces) {
                forgetOldest();
            }
            return group;
        }

        private void forgetOldest() {
            groups.remove(groups.keySet().iterator().next());
        }

        private void releaseOldest(Output out) {
            Iterator<Early> oldest = waiting.values().iterator();
            Early early = oldest.next();
            oldest.remove();
            waitingBytes -= early.bytes;
            early.spans.forEach(out::emit);
        }
    }

    private static void describe(Span span) {
        String service = span.service();
        if (service != null) {
            span.document().put("serviceName", service);
        }
        if (span.kind().equals(Span.SERVER)) {
            Span.Result result = span.result();
            String operation = span.operation();
            String environment = span.environment();
            Tree document = span.document();
            boolean flat = document.get(Attribute.ATTRIBUTES) == null && document.get("status.code") != null;
            (flat ? document : document.writableChild(Attribute.ATTRIBUTES))
                    .put("derived.fault", result == Span.Result.FAULT ? "1" : "0")
                    .put("derived.error", result == Span.Result.ERROR ? "1" : "0")
                    .put("derived.operation", operation)
                    .put("derived.environment", environment);
        }
    }
}

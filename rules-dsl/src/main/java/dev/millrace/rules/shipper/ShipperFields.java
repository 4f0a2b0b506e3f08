package dev.millrace.rules.shipper;

import dev.millrace.grok.value.Tree;
import dev.millrace.grok.value.Values;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.ReservedField;
import dev.millrace.rules.trace.Tracer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a log the fields that it still lacks, from the names that common shippers use for them. */
public final class ShipperFields {
    private static final Names HOST = new Names("host.name", "host.hostname", "@source_host");
    private static final Names SERVICE = new Names("service.name");
    private static final Names DATASET = new Names("event.dataset");
    private static final Names MODULE = new Names("event.module");
    private static final Names RSYSLOG_HOST = new Names("fromhost");
    private static final Set<String> SYSLOG_DATASETS = Set.of("system.syslog", "system.auth");

    private final Set<ReservedField> fields;
    private final boolean addsTags;

    /** @param fields those that may be set */
    public ShipperFields(Set<ReservedField> fields, boolean addsTags) {
        this.fields = fields;
        this.addsTags = addsTags;
    }

    /** Whether this is a document of rsyslog's Elasticsearch output, in which {@code priority} is the level. */
    public static boolean isFromRsyslog(Tree log) {
        return log.get("timereported") != null && log.get("fromhost") != null;
    }

    /** Reads one layer of a log, before the layers inside it, which need its source. */
    public void read(Tree log, Event event, @Nullable Tracer tracer) {
        if (fields.isEmpty() && !addsTags) {
            return;
        }
        if (log.get("log") instanceof Tree own && own.get("syslog") instanceof Tree header) {
            readSyslogOfBeats(header, event, tracer);
        }
        if (ContainerFields.mayBeIn(log)) {
            readContainer(log, event, tracer);
        }
        if (event.host() == null) {
            set(ReservedField.HOST, "host.name", HOST.text(log), event, tracer);
        }
        if (event.host() == null && isFromRsyslog(log)) {
            set(ReservedField.HOST, "fromhost", RSYSLOG_HOST.text(log), event, tracer);
        }
        if (event.service() == null) {
            set(ReservedField.SERVICE, "service.name", SERVICE.text(log), event, tracer);
        }
        if (event.source() == null && log.get("event") instanceof Tree) {
            set(ReservedField.SOURCE, "event", moduleOf(log), event, tracer);
        }
        // Beats tell Logstash this way where to index an event. Elasticsearch never gets it either.
        if (log.get("@metadata") instanceof Tree metadata && metadata.get("beat") != null) {
            log.remove("@metadata");
        }
        StandardAttributes.fill(log);
    }

    /** Ends a log whose layers are merged. Its image is the last resort for a service, after what the program calls itself. */
    public void finish(Event event, @Nullable Tracer tracer) {
        if (event.service() == null && ContainerFields.mayBeIn(event.attributes())) {
            ImageName image = ContainerFields.program(event.attributes());
            set(
                    ReservedField.SERVICE,
                    "the container's image",
                    image == null ? null : image.shortName(),
                    event,
                    tracer);
        }
    }

    /** The header names the device, where {@code host.name} is the machine that Filebeat runs on. */
    private void readSyslogOfBeats(Tree header, Event event, @Nullable Tracer tracer) {
        set(ReservedField.HOST, "log.syslog.hostname", Values.text(header.get("hostname")), event, tracer);
        if (event.service() == null) {
            set(ReservedField.SERVICE, "log.syslog.appname", Values.text(header.get("appname")), event, tracer);
        }
    }

    private void readContainer(Tree log, Event event, @Nullable Tracer tracer) {
        Tree annotated = ContainerFields.annotated(log);
        if (event.source() == null) {
            set(ReservedField.SOURCE, "the pod's annotation", Values.text(annotated.get("source")), event, tracer);
        }
        if (event.service() == null) {
            set(ReservedField.SERVICE, "the pod's annotation", Values.text(annotated.get("service")), event, tracer);
        }
        ImageName program = event.source() == null ? ContainerFields.program(log) : null;
        if (program != null) {
            set(ReservedField.SOURCE, "the container's image", program.source(), event, tracer);
        }
        if (event.host() == null) {
            set(ReservedField.HOST, "the pod's node", ContainerFields.node(log), event, tracer);
        }
        if (event.service() == null) {
            set(ReservedField.SERVICE, "the pod's label", ContainerFields.labelledService(log), event, tracer);
        }
        if (addsTags) {
            addTags(ContainerFields.tags(log, ContainerFields.image(log)), event);
        }
    }

    /** A key that the log has already keeps its value. */
    private static void addTags(Map<String, String> byKey, Event event) {
        List<String> tags = new ArrayList<>(event.tags());
        tags.forEach(tag -> byKey.remove(tag.substring(0, Math.max(0, tag.indexOf(':')))));
        byKey.forEach((key, value) -> tags.add(key + ":" + value.replace(',', '_')));
        event.setTags(tags);
    }

    /** Filebeat's modules and Elastic's integrations have datasets such as {@code nginx.access}. */
    private static @Nullable String moduleOf(Tree log) {
        String dataset = DATASET.text(log);
        if (dataset != null && SYSLOG_DATASETS.contains(dataset)) {
            return "syslog";
        }
        String module = MODULE.text(log);
        int dot = dataset == null ? -1 : dataset.indexOf('.');
        return module == null && dataset != null && dot > 0 ? dataset.substring(0, dot) : module;
    }

    private void set(ReservedField field, String origin, @Nullable String value, Event event, @Nullable Tracer tracer) {
        if (value != null && fields.contains(field)) {
            field.set(event, value);
            if (tracer != null) {
                tracer.promoted(field, origin, value);
            }
        }
    }
}

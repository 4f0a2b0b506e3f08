package dev.millrace.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Path;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.envelope.CriHeader;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.shipper.ContainerFields;
import dev.millrace.rules.shipper.ImageName;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A line of a container's output, or a piece of one, as a runtime or a shipper has wrapped it.
 *
 * @param record the log that it came in
 * @param stream the same for all lines of one container's stdout or stderr
 * @param text the container's own bytes, without a line end
 * @param partial whether the stream's next line is the rest of this one
 * @param structured whether it has a level or a trace of its own, and so is no frame of an earlier log
 */
record ContainerLine(
        RawLog record, Stream stream, @Nullable String source, RawLog text, boolean partial, boolean structured) {
    private static final String SOURCE_TAG = "source:";
    private static final List<String> TEXT_NAMES = List.of("log", "message");
    private static final List<Path> CONTAINER_NAMES = paths(
            "kubernetes",
            "k8s.pod",
            "k8s.container",
            "container_id",
            "container_name",
            "container.id",
            "container.name");

    /** Besides the container's names, these tell two streams apart. Docker's Fluentd driver says "source" for stream. */
    private static final List<Path> STREAM_NAMES = paths(
            "stream",
            "source",
            "log.iostream",
            "ddtags",
            "ddsource",
            "service",
            "host",
            "hostname",
            "k8s.namespace",
            "log.file.path",
            "log.file.name",
            "file",
            "path",
            "tailed_path");

    /** What differs from line to line of one log, and is lost when they are joined. */
    private static final List<Path> PER_LINE = paths(
            "time",
            "timestamp",
            "@timestamp",
            "_timestamp",
            "date",
            "id",
            "offset",
            "log.offset",
            "log.flags",
            "event.original",
            "event.created",
            "event.ingested",
            "event.sequence",
            "@metadata");

    private static final List<Path> OWN_FIELDS = paths("level", "severity", "log.level", "trace_id", "dd.trace_id");
    private static final List<String> PIECE_MARKS =
            List.of("_p", "logtag", "partial_message", "partial_id", "partial_ordinal", "partial_last");

    /** @param names those that the log itself has for its container and its output */
    record Stream(RawLog.Shipper shipper, String names) {}

    /** The members of its record that joining it to another line would drop, unless that has the same. */
    Tree ownFields() {
        Tree json = JsonReader.readObject(record.bytes(), record.offset(), record.length());
        if (json == null) {
            return new Tree();
        }
        json.remove(Objects.requireNonNull(textName(json)));
        PER_LINE.forEach(name -> name.remove(json));
        PIECE_MARKS.forEach(json::remove);
        return json;
    }

    /** Null unless the log is a container's. */
    static @Nullable ContainerLine read(RawLog log) {
        CriHeader header = criHeader(log);
        if (header != null) {
            Stream stream = new Stream(log.shipper(), header.stream());
            return new ContainerLine(
                    log,
                    stream,
                    sourceOf(log.shipper()),
                    after(header, log),
                    header.partial(),
                    /* structured= */ false);
        }
        Tree json = JsonReader.readObject(log.bytes(), log.offset(), log.length());
        String name = json == null ? null : textName(json);
        return json == null || name == null ? null : read(json, textOf(json, name), log);
    }

    private static @Nullable ContainerLine read(Tree json, String wrapped, RawLog log) {
        RawLog.Shipper shipper = log.shipper();
        CriHeader header = CriHeader.read(wrapped);
        boolean named = CriHeader.isStream(json.get("stream"))
                || CONTAINER_NAMES.stream().anyMatch(name -> name.get(json) != null);
        if (header == null && !named) {
            return null;
        }
        StringBuilder stream = new StringBuilder(header == null ? "" : header.stream());
        for (List<Path> names : List.of(CONTAINER_NAMES, STREAM_NAMES)) {
            names.forEach(name -> stream.append('\n').append(name.get(json)));
        }
        boolean partial = header == null ? isPartial(json, wrapped) : header.partial();
        String text = wrapped.substring(header == null ? 0 : header.length());
        byte[] bytes = withoutLineEnd(text).getBytes(UTF_8);
        Object status = json.get("status");
        boolean structured = OWN_FIELDS.stream().anyMatch(name -> name.get(json) != null)
                || (status != null && !status.equals("info"));
        return new ContainerLine(
                log,
                new Stream(shipper, stream.toString()),
                sourceOf(json, shipper),
                new RawLog(bytes, 0, bytes.length, shipper, 0),
                partial,
                structured);
    }

    /** A log with the envelope and the fields of a container's line, and another text. */
    static RawLog withText(RawLog line, byte[] text) {
        CriHeader header = criHeader(line);
        byte[] bytes;
        if (header == null) {
            Tree json = Objects.requireNonNull(JsonReader.readObject(line.bytes(), line.offset(), line.length()));
            String name = Objects.requireNonNull(textName(json));
            CriHeader inner = CriHeader.read(textOf(json, name));
            json.put(name, (inner == null ? "" : inner.completed()) + new String(text, UTF_8));
            PIECE_MARKS.forEach(json::remove);
            bytes = JsonWriter.toText(json).getBytes(UTF_8);
        } else {
            byte[] prefix = header.completed().getBytes(UTF_8);
            bytes = Arrays.copyOf(prefix, prefix.length + text.length);
            System.arraycopy(text, 0, bytes, prefix.length, text.length);
        }
        return new RawLog(bytes, 0, bytes.length, line.shipper(), line.receivedAt());
    }

    private static boolean isPartial(Tree json, String text) {
        Object mark = json.get("_p") == null ? json.get("logtag") : json.get("_p");
        if (mark != null) {
            return mark.equals("P");
        }
        if (json.get("partial_message") != null) {
            return isTrue(json.get("partial_message")) && !isTrue(json.get("partial_last"));
        }
        // Shippers strip the line feed of whole lines too, so its absence tells only in Docker's own record.
        boolean jsonFile = json.get("log") != null
                && json.get("time") != null
                && json.size() == (json.get("attrs") == null ? 3 : 4);
        return !text.endsWith("\n") && json.get("log") != null && (jsonFile || isCutByDocker(text));
    }

    /** Docker cuts lines at 16 KiB. A character that is cut in two becomes a few bytes more. */
    private static boolean isCutByDocker(String text) {
        int excess = text.length() < 4096 ? -1 : text.getBytes(UTF_8).length - 16 * 1024;
        return excess >= 0 && excess <= 12;
    }

    private static boolean isTrue(@Nullable Object value) {
        return "true".equals(String.valueOf(value));
    }

    private static String withoutLineEnd(String text) {
        return text.substring(0, text.length() - (text.endsWith("\r\n") ? 2 : text.endsWith("\n") ? 1 : 0));
    }

    private static @Nullable String textName(Tree json) {
        for (String name : TEXT_NAMES) {
            if (json.get(name) instanceof String) {
                return name;
            }
        }
        return null;
    }

    private static String textOf(Tree json, String name) {
        return String.valueOf(json.get(name));
    }

    private static @Nullable CriHeader criHeader(RawLog log) {
        int length = Math.min(log.length(), CriHeader.MAX_LENGTH);
        return CriHeader.read(new String(log.bytes(), log.offset(), length, ISO_8859_1));
    }

    /** The bytes are not decoded, since a runtime may cut a line inside a character. */
    private static RawLog after(CriHeader header, RawLog log) {
        return Bytes.slice(log, log.offset() + header.length(), log.offset() + log.length());
    }

    private static @Nullable String sourceOf(Tree json, RawLog.Shipper shipper) {
        if (json.get("ddsource") instanceof String source && !source.isBlank()) {
            return source;
        }
        String named = sourceOf(shipper);
        if (named == null && json.get("ddtags") instanceof String tags) {
            named = sourceIn(Arrays.asList(tags.split(",", -1)));
        }
        if (named == null && ContainerFields.annotated(json).get("source") instanceof String annotated) {
            return annotated;
        }
        ImageName image = named == null ? ContainerFields.program(json) : null;
        return image == null ? named : image.source();
    }

    private static @Nullable String sourceOf(RawLog.Shipper shipper) {
        return shipper.source() == null ? sourceIn(shipper.tags()) : shipper.source();
    }

    private static @Nullable String sourceIn(List<String> tags) {
        for (String tag : tags) {
            if (tag.startsWith(SOURCE_TAG)) {
                return tag.substring(SOURCE_TAG.length());
            }
        }
        return null;
    }

    private static List<Path> paths(String... names) {
        return Arrays.stream(names).map(Path::dotted).toList();
    }
}

package dev.millrace.logs;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.EventWriter;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Received;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;

/** Gives events that do not come through Kafka the form of received logs, so that they can be kept as rejects too. */
public final class DirectEvents {

    private static final int TIME_DIGITS = 12;
    private static final int HASH_BYTES = 18;

    private DirectEvents() {}

    public static Received into(StreamId stream, String id, Event event) {
        return received(
                new Origin.Stream(stream)
                        .idOf(stream.type() == StreamType.LOGS ? dated(event.receivedAt(), id) : hashOf(id)),
                event);
    }

    /** @param id the one that the log has in its archive */
    public static Received restored(String index, String id, Event event) {
        return received(new Origin.Archive(index).idOf(dated(event.timestamp(), id)), event);
    }

    public static Received through(String flow, String id, Event event) {
        return received(new Origin.ScheduledFlow(flow).idOf(id), event);
    }

    /** The event as a processed log. */
    public static byte[] encode(Event event) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
        try (JsonGenerator out = JsonWriter.generator(bytes)) {
            EventWriter.write(event, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static Event decode(Received entry) {
        RawLog log = entry.log();
        try (JsonParser in = JsonReader.parser(log.bytes(), log.offset(), log.length())) {
            in.nextToken();
            return StoredLog.eventIn((Tree) Objects.requireNonNull(JsonReader.readProcessed(in)), log.receivedAt());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** With the time first, a store need look for a batch of ids in only a few of its files. */
    private static String dated(long time, String id) {
        return HexFormat.of().toHexDigits(time, TIME_DIGITS) + hashOf(id);
    }

    private static String hashOf(String id) {
        return BaseEncoding.base64Url()
                .encode(Hashing.sha256().hashUnencodedChars(id).asBytes(), 0, HASH_BYTES);
    }

    private static Received received(String id, Event event) {
        byte[] json = encode(event);
        return new Received(
                id,
                new RawLog(
                        json,
                        0,
                        json.length,
                        new RawLog.Shipper(event.source(), event.service(), event.host(), List.of()),
                        event.receivedAt()));
    }
}

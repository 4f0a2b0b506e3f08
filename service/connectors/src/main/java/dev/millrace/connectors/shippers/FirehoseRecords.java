package dev.millrace.connectors.shippers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import dev.millrace.connectors.compression.Decoders;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Framing;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import org.eclipse.jetty.http.HttpStatus;

/** Finds the logs in Firehose's records: a batch of CloudWatch Logs, JSON logs or lines, with or without gzip. */
final class FirehoseRecords {
    /** CloudWatch Logs' batches have about a megabyte. */
    private static final int LARGEST_RECORD = 16 << 20;

    private static final int MOST_GROWTH = 100;
    private static final int MOST_INFLATED = 256 << 20;

    private final RawLog.Shipper shipper;
    private final RequestBody body;
    private final ShippedLogs logs;

    FirehoseRecords(RawLog.Shipper shipper, RequestBody body, ShippedLogs logs) {
        this.shipper = shipper;
        this.body = body;
        this.logs = logs;
    }

    /** @param encoded in Base64. The list is emptied as it is decoded, so that both forms are not held at once */
    void add(List<String> encoded) throws Refusal {
        List<byte[]> records = new ArrayList<>();
        List<byte[]> unreadable = new ArrayList<>();
        for (int i = 0; i < encoded.size(); i++) {
            String text = encoded.set(i, "");
            try {
                records.add(Base64.getDecoder().decode(text));
            } catch (IllegalArgumentException notBase64) {
                unreadable.add(text.getBytes(UTF_8));
            }
        }
        requireModestGrowth(records);
        logs.from(shipper);
        for (byte[] record : unreadable) {
            logs.addFaulty(record, 0, record.length, "The Firehose record is not Base64");
        }
        for (byte[] record : records) {
            if (isGzip(record)) {
                addCompressed(record);
            } else {
                addContent(record);
            }
        }
    }

    /** Goes by the size that gzip states at its end. A record that has more than it states is not read further. */
    private void requireModestGrowth(List<byte[]> records) throws Refusal {
        long allowed = Longs.constrainToRange(
                (long) MOST_GROWTH * body.bytes().length, HttpProtocol.LARGEST_REQUEST, MOST_INFLATED);
        long total = 0;
        for (byte[] record : records) {
            long size = isGzip(record) ? statedSize(record) : record.length;
            total += Math.min(size, LARGEST_RECORD);
            if (total > allowed) {
                throw new Refusal(
                        HttpStatus.PAYLOAD_TOO_LARGE_413,
                        "The records are over the limit of " + allowed + " bytes, uncompressed");
            }
        }
    }

    private void addCompressed(byte[] record) throws Refusal {
        long size = statedSize(record);
        String fault = "The Firehose record is cut off, or is over " + LARGEST_RECORD + " bytes uncompressed";
        if (size <= LARGEST_RECORD) {
            body.memory().reserve(size);
            byte[] content = new byte[(int) size];
            try (InputStream in = Decoders.gzip(new BufferedInputStream(new ByteArrayInputStream(record)))) {
                boolean whole = in.readNBytes(content, 0, content.length) == content.length && in.read() < 0;
                fault = whole ? null : "The Firehose record is not one gzip member of the size that it states";
            } catch (IOException e) {
                fault = "The Firehose record is not valid gzip: " + Failures.describe(e);
            }
            if (fault == null) {
                addContent(content);
            }
            body.memory().reserve(-size);
        }
        if (fault != null) {
            logs.from(shipper);
            logs.addFaulty(record, 0, record.length, fault);
        }
    }

    private void addContent(byte[] content) throws Refusal {
        RawLog whole = new RawLog(content, 0, content.length, shipper, 0);
        if (addIfFromCloudWatch(whole)) {
            return;
        }
        Framing framing = Framing.isJsonLogs(whole) ? Framing.JSON : Framing.LINES;
        for (Iterator<RawLog> all = framing.split(whole); all.hasNext(); ) {
            RawLog log = all.next();
            if (!addIfFromCloudWatch(log)) {
                logs.from(shipper);
                logs.add(log);
            }
        }
    }

    private boolean addIfFromCloudWatch(RawLog json) throws Refusal {
        if (!CloudWatchBatch.mayBe(json)) {
            return false;
        }
        long parsed = ParsedJson.bytesOf(json);
        body.memory().reserve(parsed);
        Tree batch = JsonReader.readObject(json.bytes(), json.offset(), json.length());
        boolean added = batch != null && CloudWatchBatch.add(batch, shipper, logs);
        body.memory().reserve(-parsed);
        return added;
    }

    private static boolean isGzip(byte[] record) {
        return record.length > 1 && record[0] == 0x1f && record[1] == (byte) 0x8b;
    }

    private static long statedSize(byte[] gzip) {
        return gzip.length < Integer.BYTES
                ? 0
                : Integer.toUnsignedLong(
                        ByteBuffer.wrap(gzip).order(ByteOrder.LITTLE_ENDIAN).getInt(gzip.length - Integer.BYTES));
    }
}

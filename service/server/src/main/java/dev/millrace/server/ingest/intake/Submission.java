package dev.millrace.server.ingest.intake;

import dev.millrace.connectors.http.Memory;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.kafka.IntakeRecord;
import dev.millrace.connectors.shippers.ParsedJson;
import dev.millrace.connectors.shippers.ShippedLogs;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.ContainerLogs;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Framing;
import dev.millrace.runtime.Joining;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.rules.integrations.IntakeJoining;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.http.HttpStatus;

/** The logs of one request on their way to Kafka, whatever the protocol. Those that belong together are joined first. */
final class Submission implements ShippedLogs.Receiver {
    /** About what each log takes while containers' logs are joined. */
    private static final int BYTES_TO_JOIN_A_LOG = 200;
    /** No shipper puts more in one request, and more would not fit the memory. */
    private static final int MOST_LOGS_TO_JOIN = 100_000;
    /** The text is held once as it is joined, and once in the new bodies. */
    private static final int COPIES_TO_JOIN = 2;

    private final IntakeGate.Passage passage;
    private final int largestBody;
    private final IntakeJoining joining;
    private final Memory memory;
    private boolean senderRetries = true;

    Submission(IntakeGate.Passage passage, int largestBody, IntakeJoining joining, Memory memory) {
        this.passage = passage;
        this.largestBody = largestBody;
        this.joining = joining;
        this.memory = memory;
    }

    /** For logs that cannot wait for the memory to be joined in, because it may be full of logs that wait for these. */
    Submission joiningOnlyIfThereIsRoom() {
        senderRetries = false;
        return this;
    }

    /** Where a decoder puts the request's logs. They are all kept once it has been flushed. */
    ShippedLogs logs(RawLog.Shipper requested) {
        return new ShippedLogs(requested, largestBody, memory, this);
    }

    @Override
    public void take(RawLog body, Framing framing) throws Refusal {
        try {
            send(body, framing == Framing.LINES ? IntakeRecord.Kind.LINES : IntakeRecord.Kind.FRAMES, true);
        } catch (ApiException e) {
            throw new Refusal(e.status(), Failures.describe(e), e.retryAfterSeconds());
        }
    }

    /**
     * Returns once Kafka has the body.
     *
     * @param isText whether lines are text, of which several may make one log, and not a log each
     */
    void send(RawLog body, IntakeRecord.Kind kind, boolean isText) throws Refusal {
        IntakeRecord record = new IntakeRecord(body, kind);
        // The Agent's probe, {}, holds no log.
        if (!record.logs().hasNext() || (ContainerLogs.mayHold(body) && sendJoined(record))) {
            return;
        }
        passage.send(
                kind == IntakeRecord.Kind.LINES && isText ? new IntakeRecord(body, kind, joining.joins(body)) : record);
    }

    /** Returns false, and sends nothing, if no container's logs need joining. */
    private boolean sendJoined(IntakeRecord record) throws Refusal {
        long needed = bytesToJoin(record);
        if (needed < 0 || !reserveToJoin(needed)) {
            return false;
        }
        Optional<List<RawLog>> joined = joining.containerLogs(record.logs());
        if (joined.isPresent()) {
            ShippedLogs bodies = new ShippedLogs(
                    record.body().shipper(),
                    largestBody,
                    reservedAlready -> {},
                    (body, framing) -> passage.send(new IntakeRecord(body, IntakeRecord.Kind.FRAMES)));
            for (RawLog log : joined.get()) {
                add(log, bodies);
            }
            bodies.flush();
        }
        memory.reserve(-needed);
        return joined.isPresent();
    }

    /** Negative if the logs are too many. One at a time is parsed, so the longest stands for that. */
    private static long bytesToJoin(IntakeRecord record) {
        int count = 0;
        RawLog longest = null;
        for (Iterator<RawLog> logs = record.logs(); logs.hasNext(); count++) {
            RawLog log = logs.next();
            if (log.length() <= Joining.MAX_BYTES && (longest == null || log.length() > longest.length())) {
                longest = log;
            }
        }
        return longest == null || count > MOST_LOGS_TO_JOIN
                ? -1
                : (long) COPIES_TO_JOIN * record.body().length()
                        + (long) BYTES_TO_JOIN_A_LOG * count
                        + ParsedJson.mostBytesOf(longest.length());
    }

    /** Logs are not refused for being too large to join. */
    private boolean reserveToJoin(long bytes) throws Refusal {
        try {
            memory.reserve(bytes);
            return true;
        } catch (Refusal e) {
            if (senderRetries && e.status() != HttpStatus.PAYLOAD_TOO_LARGE_413) {
                throw e;
            }
            return false;
        }
    }

    private static void add(RawLog log, ShippedLogs bodies) throws Refusal {
        bodies.from(log.shipper());
        String fault = log.shipper().fault();
        if (fault == null) {
            bodies.add(log);
        } else {
            bodies.addFaulty(log.bytes(), log.offset(), log.offset() + log.length(), fault);
        }
    }
}

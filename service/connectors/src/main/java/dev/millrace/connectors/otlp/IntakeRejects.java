package dev.millrace.connectors.otlp;

import com.google.protobuf.ByteString;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.runtime.FramedLogs;

/** Packs the logs of one request that are unreadable or too large into bodies of {@link FramedLogs}. */
final class IntakeRejects {
    /** However low the limit for requests is, a topic takes records of this size. */
    private static final int ALWAYS_FITS = 128 * 1024;

    private final int largestBody;
    private final IntakeLogs.Bodies bodies;
    private ByteString body = ByteString.EMPTY;
    private long count;
    private String firstFault = "";

    IntakeRejects(int largestBody, IntakeLogs.Bodies bodies) {
        this.largestBody = Math.max(largestBody, ALWAYS_FITS);
        this.bodies = bodies;
    }

    /** A log that no Kafka record can hold is kept in numbered parts of equal size. */
    void add(ByteString log, String fault) throws Refusal {
        if (count++ == 0) {
            firstFault = fault;
        }
        long size = log.size();
        long parts = Math.max(1, (size + largestBody - 1) / largestBody);
        for (int i = 0; i < parts; i++) {
            ByteString part = log.substring((int) (size * i / parts), (int) (size * (i + 1) / parts));
            String detail = parts == 1 ? fault : fault + ". This is part " + (i + 1) + " of " + parts;
            ByteString entry =
                    ByteString.copyFrom(FramedLogs.header(detail, part.size())).concat(part);
            if (body.size() + entry.size() > largestBody) {
                endBody();
            }
            body = body.concat(entry);
        }
    }

    void endBody() throws Refusal {
        if (!body.isEmpty()) {
            bodies.take(body.toByteArray(), body.size());
            body = ByteString.EMPTY;
        }
    }

    /** What the sender is told. It is empty if there are no rejects. */
    String warning() {
        return count == 0 ? "" : "Logs kept as rejects: " + count + ". The first: " + firstFault;
    }
}

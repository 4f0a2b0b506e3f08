package dev.millrace.logs;

import dev.millrace.runtime.Received;

/**
 * Where a log came in. It is spelled in the log's id, so a stored reject can be replayed from the same place, and two
 * writers can never give their events the same id.
 */
public sealed interface Origin {
    Origin KAFKA = new Kafka();

    /** A shipper's log, from the intake or an outside topic. Its id is its place in Kafka, and has no colon. */
    record Kafka() implements Origin {}

    /** An event that a flow file wrote to a stream. Its id is such as {@code traces:shop:…}. */
    record Stream(StreamId stream) implements Origin {
        String idOf(String event) {
            return stream.type().label() + ":" + stream.name() + ":" + event;
        }
    }

    /** A row of a scheduled flow. Its id is {@code flow:FLOW:ROW}. */
    record ScheduledFlow(String flow) implements Origin {
        public static final String KIND = "flow";

        /** The row's own id stays readable, so that rows can be found by how their ids start. */
        public String idOf(String row) {
            return KIND + ":" + flow + ":" + row;
        }
    }

    /** A log that was restored from an archive. Its id is {@code restored:INDEX:…}, so each index can have it once. */
    record Archive(String index) implements Origin {
        private static final String KIND = "restored";

        String idOf(String log) {
            return KIND + ":" + index + ":" + log;
        }
    }

    static Origin of(Received log) {
        if (log.id().indexOf(':') < 0) {
            return KAFKA;
        }
        String[] parts = log.id().split(":", 3);
        if (parts[0].equals(Archive.KIND)) {
            return new Archive(parts[1]);
        }
        return parts[0].equals(ScheduledFlow.KIND)
                ? new ScheduledFlow(parts[1])
                : new Stream(new StreamId(StreamType.ofLabel(parts[0]).orElseThrow(), parts[1]));
    }
}

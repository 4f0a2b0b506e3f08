package dev.millrace.server.ingest.loss;

/** Who writes a topic that is read, which decides what its offsets say about logs. The names are stored. */
enum TopicKind {
    /** A record for each request. */
    INTAKE,
    /** A record for each log. */
    DESTINATION,
    /** One of {@code kafka.topics}, usually with a record for each log. */
    OUTSIDE,
    /** The source, buffer or window of a flow file, with any number of events in a record. */
    FLOW;

    /** Whether every offset, from the first on, is a record that the service has accepted. */
    boolean isOwn() {
        return this == INTAKE || this == DESTINATION;
    }
}

package dev.millrace.server.faults;

/** The kinds of fault that the suite injects. */
enum Fault {
    KILL_NODE(Injector::killNode),
    KILL_KAFKA(Injector::killKafka),
    KILL_OPENSEARCH(Injector::killOpenSearch),
    TERMINATE_NODE(Injector::terminateNode),
    FREEZE_NODE(Injector::freezeNode),
    OPENSEARCH_AWAY(Injector::openSearchAway),
    TOO_MANY_REQUESTS(injector -> injector.refuseBulks(429)),
    FORBIDDEN(injector -> injector.refuseBulks(403)),
    TOO_LARGE(Injector::limitRequestSize),
    LOST_REPLIES(Injector::loseReplies),
    ITEM_FAILURES(Injector::failItems),
    BLOCKED_INDEX(Injector::blockIndexes),
    DATABASE_AWAY(Injector::databaseAway),
    DELETE_TOPICS(Injector::deleteTopics);

    @FunctionalInterface
    private interface Injection {
        void run(Injector injector) throws Exception;
    }

    private final Injection injection;

    Fault(Injection injection) {
        this.injection = injection;
    }

    void inject(Injector injector) throws Exception {
        injection.run(injector);
    }
}

package dev.millrace.server.faults;

/** The kinds of fault that the suite injects. */
enum Fault {
    KILL_NODE(Injector::killNode),
    KILL_KAFKA(Injector::killKafka),
    KILL_BROKER(Injector::killBroker),
    KILL_OPENSEARCH(Injector::killOpenSearch),
    KILL_OPENSEARCH_NODE(Injector::killOpenSearchNode),
    TERMINATE_NODE(Injector::terminateNode),
    FREEZE_NODE(Injector::freezeNode),
    LATE_BULK(Injector::deliverBulkLate),
    OPENSEARCH_AWAY(Injector::openSearchAway),
    TOO_MANY_REQUESTS(injector -> injector.refuseBulks(429)),
    FORBIDDEN(injector -> injector.refuseBulks(403)),
    TOO_LARGE(Injector::limitRequestSize),
    LOST_REPLIES(Injector::loseReplies),
    ITEM_FAILURES(Injector::failItems),
    BLOCKED_INDEX(Injector::blockIndexes),
    BLOCKED_ORGANIZATIONS(Injector::blockOrganizations),
    HEAVY_READERS(Injector::readHeavily),
    DATABASE_AWAY(Injector::databaseAway),
    DELETE_TOPICS(Injector::deleteTopics),
    KILL_FLEX_WRITE(injector -> injector.flex().killWhileWriting()),
    KILL_FLEX_MERGE(injector -> injector.flex().killWhileMerging()),
    KILL_FLEX_MOVE(injector -> injector.flex().killWhileMoving()),
    BUCKET_AWAY(injector -> injector.flex().bucketAway());

    @FunctionalInterface
    private interface Injection {
        void run(Injector injector) throws Exception;
    }

    private final Injection injection;

    Fault(Injection injection) {
        this.injection = injection;
    }

    /** Whether a cluster has enough parts to carry on through this fault. */
    boolean suits(Sizes sizes) {
        return switch (this) {
            case KILL_BROKER -> sizes.brokers() >= 3;
            case KILL_OPENSEARCH_NODE -> sizes.openSearchNodes() >= 2;
            case FREEZE_NODE, LATE_BULK -> sizes.nodes() >= 2;
            case BLOCKED_ORGANIZATIONS -> sizes.organizations() >= 2;
            case KILL_FLEX_WRITE, KILL_FLEX_MERGE, KILL_FLEX_MOVE, BUCKET_AWAY ->
                sizes.organizations() > Cluster.FIRST_WITH_FLEX;
            default -> true;
        };
    }

    void inject(Injector injector) throws Exception {
        injection.run(injector);
    }
}

package dev.millrace.server.faults;

import dev.millrace.server.testing.ServerProcess;
import java.util.List;

/** A Millrace node, the proxies that it knows as its OpenSearch hosts, and its way to the bucket. */
record Member(ServerProcess process, List<Proxy> proxies, BucketRelay bucket) {
    void behave(Proxy.Behaviour behaviour) {
        proxies.forEach(proxy -> proxy.behave(behaviour));
    }

    /** How many bulk requests this node has sent. */
    long bulks() {
        return proxies.stream().mapToLong(Proxy::bulks).sum();
    }
}

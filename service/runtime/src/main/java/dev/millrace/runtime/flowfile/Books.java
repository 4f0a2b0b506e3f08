package dev.millrace.runtime.flowfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** What is kept of flows across their edits: their counters, and their places on disk. */
final class Books {
    private final FlowHost host;
    private final Map<List<String>, Map<String, LongAdder>> counters = new ConcurrentHashMap<>();
    private final Map<String, DeadLetterFile> deadLetters = new ConcurrentHashMap<>();

    Books(FlowHost host) {
        this.host = host;
    }

    Map<String, LongAdder> counters(String flow, String plugin) {
        return counters.computeIfAbsent(List.of(flow, plugin), first -> new ConcurrentHashMap<>());
    }

    DeadLetterFile deadLetters(String flow) {
        return deadLetters.computeIfAbsent(
                flow, first -> new DeadLetterFile(folder(flow).resolve("dead-letters.ndjson"), host.clock()));
    }

    Path folder(String flow) {
        return host.data()
                .resolve("flows")
                .resolve(URLEncoder.encode(flow, UTF_8).replace(".", "%2E"));
    }
}

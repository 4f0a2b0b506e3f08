package dev.millrace.runtime.flowfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.Failures;
import dev.millrace.runtime.window.JournalFiles;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What is kept of flows across their edits: their counters, and their places on disk. */
final class Books {
    private static final Logger LOG = LoggerFactory.getLogger(Books.class);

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

    /** Warns of the journals that no window of the plan will read, as after a flow was renamed. */
    void reportUnclaimedJournals(Plan plan) {
        Set<Path> claimed = plan.flows().values().stream()
                .flatMap(flow -> flow.steps().stream())
                .map(step -> JournalFiles.folderOf(step.site()))
                .collect(Collectors.toSet());
        try {
            for (Path folder : JournalFiles.unclaimed(root(), claimed)) {
                LOG.warn(
                        "{} holds acknowledged events of a stateful processor that does not run here. They are delivered"
                                + " when it runs again, or when the folder is moved to that of the one in its place",
                        folder);
            }
        } catch (IOException e) {
            LOG.warn("{} cannot be searched for journals: {}", root(), Failures.describe(e));
        }
    }

    private Path root() {
        return host.data().resolve("flows");
    }

    Path folder(String flow) {
        return root().resolve(URLEncoder.encode(flow, UTF_8).replace(".", "%2E"));
    }
}

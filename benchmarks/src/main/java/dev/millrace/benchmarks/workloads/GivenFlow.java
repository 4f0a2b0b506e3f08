package dev.millrace.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.millrace.cli.offline.OfflineRules;
import dev.millrace.flowfiles.FlowFiles;
import dev.millrace.flowfiles.FlowHost;
import dev.millrace.flowfiles.FlowSet;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.Source;
import dev.millrace.runtime.plugin.Registry;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.slf4j.LoggerFactory;

/** A flow in this JVM that is handed its events. Its source never ends by itself, since that would close its groups. */
final class GivenFlow implements Source<Event> {
    private static final String NAME = "given";

    final FlowSet flows;
    private final CompletableFuture<Inlet<Event>> inlet = new CompletableFuture<>();
    private final CountDownLatch stopped = new CountDownLatch(1);

    /** @param processors a YAML list */
    GivenFlow(String processors, Sink<Event> sink) throws IOException, InterruptedException {
        ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).setLevel(Level.WARN);
        Registry registry = Registry.discover(GivenFlow.class.getClassLoader());
        registry.sources().add(NAME, (options, context) -> this);
        registry.sinks().add(NAME, (options, context) -> sink);
        String yaml = "%s: {source: {%1$s: }, processor: %s, sink: [%1$s: ]}".formatted(NAME, processors);
        List<Object> services = List.of(OfflineRules.resources(Map.of()));
        flows = FlowSet.start(
                new FlowFiles(List.of(new FlowFiles.Content("flow.yaml", ByteBuffer.wrap(yaml.getBytes(UTF_8)))), null),
                new FlowHost(registry, Path.of("data"), Map.of(), Clock.systemUTC(), services));
    }

    CompletableFuture<Void> send(List<Event> events) throws IOException {
        try {
            return inlet.join().put(Batch.awaited(NAME, events));
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }

    /** The sum of a counter over all plugins. */
    long count(String counter) {
        return flows.status().get(0).plugins().stream()
                .mapToLong(plugin -> plugin.counts().getOrDefault(counter, 0L))
                .sum();
    }

    @Override
    public void run(Inlet<Event> given) throws InterruptedException {
        inlet.complete(given);
        stopped.await();
    }

    @Override
    public void stop() {
        stopped.countDown();
    }
}

package dev.millrace.runtime.flowfile;

import dev.millrace.runtime.Failures;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The running flows of a set of files. */
public final class FlowSet implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FlowSet.class);

    /** An edit is often the cure for a sink that is down, so it does not wait as long as a shutdown. */
    private static final Duration EDIT_TIMEOUT = Duration.ofSeconds(10);

    private final FlowHost host;
    private final Books books;
    private final ProcessSettings settings;
    private final List<Feed> feeds = new CopyOnWriteArrayList<>();
    private final List<String> failures = new ArrayList<>();
    private FlowFiles files;
    private boolean closed;

    private FlowSet(FlowHost host, FlowFiles files) throws IOException, InterruptedException {
        this.host = host;
        this.files = files;
        books = new Books(host);
        Plan plan = plan(files);
        settings = plan.settings();
        try {
            apply(plan);
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** @throws InvalidDefinitionException with every fault of the files */
    public static FlowSet start(FlowFiles files, FlowHost host) throws IOException, InterruptedException {
        return new FlowSet(host, files);
    }

    /**
     * Validates without connecting to anything, and returns the flows' names.
     *
     * @throws InvalidDefinitionException with every fault of the files
     */
    public static Set<String> check(FlowFiles files, FlowHost host) {
        return new PlanReader(host, new Books(host), true).read(files).flows().keySet();
    }

    /** As they were at the start; those of the process are not reloaded. */
    public ProcessSettings settings() {
        return settings;
    }

    /**
     * Exchanges the flows that have changed, each after it has drained. A source whose own options are the same goes on.
     * After a throw, the old flows run.
     */
    public synchronized void replace(FlowFiles edited) throws IOException, InterruptedException {
        if (closed) {
            return;
        }
        Plan plan = plan(edited);
        try {
            apply(plan);
            files = edited;
        } catch (IOException e) {
            apply(plan(files));
            throw e;
        }
    }

    public List<FlowStatus> status() {
        List<FlowStatus> status = new ArrayList<>();
        for (Feed feed : feeds) {
            for (RunningFlow flow : feed.family().flows()) {
                List<String> problems = new ArrayList<>(flow.problems());
                if (flow.plan().source() != null) {
                    feed.problem().ifPresent(problems::add);
                }
                status.add(FlowStatus.of(flow.plan(), problems));
            }
        }
        return status;
    }

    /** Whether every source has come to its end, and all that it read is delivered. */
    public synchronized boolean hasEnded() {
        return feeds.stream().allMatch(Feed::hasEnded);
    }

    /** Stops the sources and drains the flows, and returns what went wrong: nothing, if all was read and delivered. */
    public synchronized List<String> stop(Duration timeout) throws InterruptedException {
        closed = true;
        long deadline = System.nanoTime() + timeout.toNanos();
        for (Feed feed : feeds) {
            String name = feed.family().root().name();
            if (feed.hasEnded()) {
                feed.problem().ifPresent(problem -> failures.add(name + ": " + problem));
            }
        }
        feeds.forEach(Feed::stopReading);
        for (Feed feed : feeds) {
            Duration left = Duration.ofNanos(Math.max(deadline - System.nanoTime(), TimeUnit.SECONDS.toNanos(1)));
            if (!feed.stop(left)) {
                failures.add(feed.family().root().name() + ": not all that was read could be delivered in time");
            }
        }
        feeds.clear();
        return List.copyOf(failures);
    }

    @Override
    public void close() throws InterruptedException {
        stop(settings.shutdownTimeout());
    }

    static IOException cannotStart(String flow, Exception cause) {
        String reason = cause instanceof NoSuchFileException missing
                ? missing.getFile() + ": no such file"
                : cause instanceof AccessDeniedException denied
                        ? denied.getFile() + ": permission denied"
                        : Objects.requireNonNullElse(cause.getMessage(), Failures.describe(cause));
        return new IOException(flow + " cannot start: " + reason, cause);
    }

    private Plan plan(FlowFiles from) {
        return new PlanReader(host, books, false).read(from);
    }

    /** All that goes is stopped before anything starts, since a port may pass from one flow to another. */
    private void apply(Plan plan) throws IOException, InterruptedException {
        Map<String, Family> wanted = new LinkedHashMap<>();
        plan.roots().forEach(root -> wanted.put(root.name(), new Family(plan, root)));
        for (Feed feed : feeds) {
            Family next = wanted.get(feed.family().root().name());
            if (next == null || !next.hasSourceOf(feed.family())) {
                feed.stop(EDIT_TIMEOUT);
                feeds.remove(feed);
            }
        }
        for (Feed feed : feeds) {
            String name = feed.family().root().name();
            Family next = Objects.requireNonNull(wanted.get(name));
            if (next.isDefinedLike(feed.family()) || exchange(feed, next)) {
                wanted.remove(name);
            }
        }
        for (Family family : wanted.values()) {
            feeds.add(new Feed(family));
            LOG.info("Started {}", family.root().name());
        }
    }

    private boolean exchange(Feed feed, Family next) throws IOException, InterruptedException {
        boolean exchanged = false;
        try {
            exchanged = feed.exchange(next, EDIT_TIMEOUT);
            return exchanged;
        } finally {
            if (!exchanged) {
                feeds.remove(feed);
            }
        }
    }
}

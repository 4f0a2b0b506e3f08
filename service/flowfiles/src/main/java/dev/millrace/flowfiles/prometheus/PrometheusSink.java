package dev.millrace.flowfiles.prometheus;

import com.google.protobuf.ByteString;
import dev.millrace.flowfiles.DeferredDelivery;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.Backoff;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.Threads;
import dev.millrace.runtime.Trouble;
import dev.millrace.runtime.Waits;
import dev.millrace.runtime.plugin.DeadLetters.Letter;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The {@code prometheus} sink. One thread sends everything, because Prometheus takes a series only in order. */
final class PrometheusSink implements Sink<Event> {
    private static final int MAX_WAITING_POINTS = 20_000;

    private final PluginContext context;
    private final RemoteWriteClient receiver;
    private final boolean withUnits;
    private final int maxPoints;
    private final long maxBytes;
    private final long maxRetries;
    private final Duration reorderWindow;
    private final Trouble trouble;
    private final CumulativeSamples counters = new CumulativeSamples();
    private final List<Waiting> waiting = new ArrayList<>();
    private final Thread sender = Threads.watched("prometheus-sender", this::sendAll);
    private int waitingPoints;
    private boolean hurried;

    private record Waiting(List<Point> points, long dueAt, CompletableFuture<Void> sent) {}

    private record Encoded(Tree document, ByteString samples) {}

    PrometheusSink(Options options, PluginContext context, boolean plainByDefault) {
        this.context = context;
        receiver = new RemoteWriteClient(options, context, plainByDefault);
        trouble = new Trouble("Writing to Prometheus from " + context.flow());
        Options threshold = options.object("threshold");
        maxPoints = threshold.integer(
                "max_events", options.integer("max_events", 1000, 1, Integer.MAX_VALUE), 1, Integer.MAX_VALUE);
        maxBytes = threshold.bytes("max_request_size", 1 << 20);
        // These limit how long points wait for a fuller request. Here they never do, so both are only checked.
        threshold.seconds("flush_interval", Duration.ZERO);
        options.seconds("flush_timeout", Duration.ZERO);
        maxRetries = options.integer("max_retries", Integer.MAX_VALUE, 0, Integer.MAX_VALUE);
        reorderWindow = options.duration(
                options.spelling("out_of_order_time_window", "out_of_order_window"), Duration.ofSeconds(10));
        withUnits = options.flag("sanitize_names", true);
    }

    @Override
    public void open() throws IOException {
        receiver.open();
        sender.start();
    }

    @Override
    public Delivery prepare(Batch<Event> batch) {
        List<Point> points = new ArrayList<>();
        List<Letter> unreadable = new ArrayList<>();
        for (Event event : batch.items()) {
            try {
                points.add(Point.read(event, withUnits));
            } catch (IllegalArgumentException | DateTimeException e) {
                unreadable.add(new Letter(context.document(event), Failures.describe(e)));
            }
        }
        boolean mayBeOvertaken = !batch.awaited() && !points.stream().allMatch(Point::delta);
        return new DeferredDelivery(sent -> {
            context.deadLetters().keep(unreadable);
            unreadable.clear();
            enqueue(new Waiting(points, System.nanoTime() + (mayBeOvertaken ? reorderWindow.toNanos() : 0), sent));
        });
    }

    @Override
    public synchronized void flush() throws InterruptedException {
        hurried = true;
        notifyAll();
        Waits.until(this, waiting::isEmpty);
    }

    @Override
    public void close() {
        sender.interrupt();
        receiver.close();
    }

    private synchronized void enqueue(Waiting batch) throws IOException {
        if (waitingPoints > MAX_WAITING_POINTS) {
            hurried = true;
            notifyAll();
            throw new IOException(trouble.problem().orElse("Prometheus is behind"));
        }
        waiting.add(batch);
        waitingPoints += batch.points().size();
        notifyAll();
    }

    private void sendAll() throws InterruptedException {
        try {
            while (true) {
                List<Waiting> due = awaitDue();
                send(due.stream()
                        .flatMap(batch -> batch.points().stream())
                        .sorted(Comparator.comparingLong(Point::time))
                        .toList());
                due.forEach(batch -> batch.sent().complete(null));
                forgetSettled();
            }
        } finally {
            synchronized (this) {
                waiting.forEach(batch -> batch.sent().cancel(false));
                forgetSettled();
            }
        }
    }

    private synchronized void forgetSettled() {
        waiting.removeIf(batch -> batch.sent().isDone());
        waitingPoints =
                waiting.stream().mapToInt(batch -> batch.points().size()).sum();
        notifyAll();
    }

    /** The batches that have waited long enough, and those that hold earlier points than they do. */
    private synchronized List<Waiting> awaitDue() throws InterruptedException {
        while (true) {
            long now = System.nanoTime();
            long pause = waiting.stream()
                    .mapToLong(batch -> batch.dueAt() - now)
                    .min()
                    .orElse(Long.MAX_VALUE);
            if (pause <= 0 || hurried && !waiting.isEmpty()) {
                Predicate<Waiting> due = hurried ? batch -> true : batch -> batch.dueAt() - now <= 0;
                hurried = false;
                long latest = waiting.stream()
                        .filter(due)
                        .flatMap(batch -> batch.points().stream())
                        .mapToLong(Point::time)
                        .max()
                        .orElse(0);
                return waiting.stream()
                        .filter(due.or(batch -> batch.points().stream().anyMatch(point -> point.time() < latest)))
                        .toList();
            }
            hurried = false;
            TimeUnit.NANOSECONDS.timedWait(this, pause);
        }
    }

    private void send(List<Point> points) throws InterruptedException {
        List<Encoded> request = new ArrayList<>();
        long bytes = 0;
        for (Point point : points) {
            Encoded encoded = new Encoded(point.document(), counters.samples(point));
            if (request.size() >= maxPoints || bytes + encoded.samples().size() > maxBytes) {
                post(request);
                request.clear();
                bytes = 0;
            }
            request.add(encoded);
            bytes += encoded.samples().size();
        }
        post(request);
    }

    /** A refusal does not say which sample it is about, so the request is halved until it is that one. */
    private void post(List<Encoded> points) throws InterruptedException {
        byte[] body = ByteString.copyFrom(points.stream().map(Encoded::samples).toList())
                .toByteArray();
        for (long retries = 0; body.length > 0; retries++) {
            try {
                String refusal =
                        retries > maxRetries ? trouble.problem().orElse("Out of retries") : receiver.write(body);
                if (refusal != null && points.size() > 1 && retries <= maxRetries) {
                    post(points.subList(0, points.size() / 2));
                    post(points.subList(points.size() / 2, points.size()));
                } else if (refusal != null) {
                    context.deadLetters()
                            .keep(points.stream()
                                    .map(point -> new Letter(point.document(), refusal))
                                    .toList());
                }
                trouble.clear();
                return;
            } catch (IOException | RuntimeException e) {
                trouble.report(e);
                Backoff.USUAL.sleepAfter(retries + 1);
            }
        }
    }
}

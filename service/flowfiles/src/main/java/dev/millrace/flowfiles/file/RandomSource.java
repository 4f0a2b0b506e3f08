package dev.millrace.flowfiles.file;

import dev.millrace.flowfiles.codec.InputCodec;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Inlet;
import dev.millrace.runtime.Source;
import dev.millrace.runtime.plugin.PluginContext;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The {@code random} source: a new UUID under {@code message}, at an interval. */
final class RandomSource implements Source<Event>, RepeatingSource {
    private final Duration interval;
    private final PluginContext context;
    private final Acknowledgements sent = new Acknowledgements();
    private final CountDownLatch stopped = new CountDownLatch(1);

    RandomSource(Options options, PluginContext context) {
        this.interval = options.millis("wait_delay", Duration.ofMillis(500));
        this.context = context;
    }

    @Override
    public void run(Inlet<Event> inlet) throws InterruptedException {
        for (long pause = 0; !stopped.await(pause, TimeUnit.NANOSECONDS); pause = interval.toNanos()) {
            Tree document = new Tree().put(InputCodec.MESSAGE, UUID.randomUUID().toString());
            Event event = new Event(context.clock().millis(), document).setType(Event.GENERIC);
            sent.add(inlet.put(Batch.of(context.flow(), List.of(event))));
        }
        sent.drain(inlet);
    }

    @Override
    public void stop() {
        stopped.countDown();
    }
}

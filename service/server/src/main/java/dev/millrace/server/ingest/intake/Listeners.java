package dev.millrace.server.ingest.intake;

import dev.millrace.connectors.sockets.DroppedLogs;
import dev.millrace.connectors.sockets.SocketListener;
import dev.millrace.runtime.Threads;
import dev.millrace.server.identity.keys.ApiKeys;
import dev.millrace.server.platform.config.ConfigurationFault;
import dev.millrace.server.platform.config.ListenerSettings;
import dev.millrace.server.rules.RuleBook;
import io.dropwizard.lifecycle.Managed;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The ports that the configuration's {@code listeners} name. */
public final class Listeners implements Managed {
    private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);
    private static final String LABEL = "listener";

    private final List<Listener> all = new ArrayList<>();
    private final List<Listener> open = new CopyOnWriteArrayList<>();

    public Listeners(
            List<ListenerSettings> settings,
            InetAddress usualHost,
            String operator,
            RuleBook rules,
            Intake intake,
            ApiKeys keys) {
        for (ListenerSettings one : settings) {
            String owner = one.requireKey() ? null : Objects.requireNonNullElse(one.organization(), operator);
            if (owner != null && !rules.knows(owner)) {
                throw new ConfigurationFault(
                        "listeners binds " + one.name() + " to " + owner + ", which is no organization's id");
            }
            if (all.stream()
                    .anyMatch(other -> other.settings.port() == one.port()
                            && !Collections.disjoint(other.settings.transports(), one.transports()))) {
                throw new ConfigurationFault("listeners has the port " + one.port() + " twice");
            }
            all.add(new Listener(one, usualHost, owner, intake, keys));
        }
    }

    /** Those that listen, in the configuration's order. */
    public List<ListenerSettings> open() {
        return open.stream().map(listener -> listener.settings).toList();
    }

    @Override
    public void start() throws InterruptedException {
        for (Listener listener : all) {
            try {
                listener.socket.start();
                open.add(listener);
            } catch (IOException e) {
                String fault = "The listener " + listener.settings.name() + " was not opened: " + e.getMessage();
                if (!listener.settings.optional() || !(e.getCause() instanceof BindException)) {
                    stop();
                    throw new ConfigurationFault(fault);
                }
                LOG.warn(fault);
            }
        }
    }

    /** Each waits for its senders, so all stop at once. */
    @Override
    public void stop() throws InterruptedException {
        List<Thread> closing = sockets().stream()
                .map(socket -> Threads.daemon("stopping " + socket.name(), socket::close))
                .toList();
        closing.forEach(Thread::start);
        for (Thread thread : closing) {
            thread.join();
        }
    }

    public void register(PrometheusRegistry registry) {
        CounterWithCallback.builder()
                .name("millrace_listener_logs_total")
                .help("Logs that a listener has handed to Kafka")
                .labelNames(LABEL)
                .callback(counter -> sockets().forEach(one -> counter.call((double) one.keptLogs(), one.name())))
                .register(registry);
        CounterWithCallback.builder()
                .name("millrace_listener_dropped_total")
                .help("Messages that a listener did not take whole")
                .labelNames(LABEL, "reason")
                .callback(counter -> sockets().forEach(one -> {
                    for (DroppedLogs.Reason reason : DroppedLogs.Reason.values()) {
                        counter.call((double) one.drops().count(reason), one.name(), reason.label());
                    }
                }))
                .register(registry);
        GaugeWithCallback.builder()
                .name("millrace_listener_connections")
                .help("TCP connections that a listener has")
                .labelNames(LABEL)
                .callback(gauge -> sockets().forEach(one -> gauge.call(one.connections(), one.name())))
                .register(registry);
    }

    private List<SocketListener> sockets() {
        return open.stream().map(listener -> listener.socket).toList();
    }
}

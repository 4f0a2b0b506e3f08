package dev.millrace.server.faults;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Sends numbered logs, injects faults, and accounts for every log that was acknowledged. */
@Command(name = "benchmarks/faults", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class FaultSuite implements Callable<Integer> {
    private static final int NODES = 3;
    private static final int MEGABYTE = 1024 * 1024;
    // It holds no word, so it costs OpenSearch little, and it compresses well, so each fetch inflates enormously.
    private static final String LONG_MESSAGE = "-".repeat(8000);

    @Option(names = "--faults", description = "How many faults to inject.")
    int faults = 105;

    @Option(names = "--logs", description = "The least number of logs to have acknowledged.")
    long logs = 10_000_000;

    @Option(names = "--seed", description = "Decides the order of the faults, and their delays.")
    long seed = new Random().nextInt(1_000_000);

    @Option(names = "--only", split = ",", description = "The kinds to inject: ${COMPLETION-CANDIDATES}.")
    List<Fault> kinds = List.of(Fault.values());

    @Option(names = "--backlog", paramLabel = "MB", description = "Instead of faults, drain this much with one node.")
    long backlogMegabytes;

    @Option(names = "--home", hidden = true)
    Path home;

    private final long startedAt = System.nanoTime();

    public static void main(String[] args) {
        ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).setLevel(Level.ERROR);
        System.exit(new CommandLine(new FaultSuite())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Audit audit = run();
        System.out.println(audit);
        System.out.println("seconds: " + seconds());
        return audit.isClean() ? 0 : 1;
    }

    Audit run() throws Exception {
        System.out.println("seed: " + seed);
        try (Cluster cluster = new Cluster(home)) {
            cluster.start(backlogMegabytes > 0 ? 1 : NODES);
            Ledger ledger = backlogMegabytes > 0 ? buildBacklog(cluster) : injectFaults(cluster);
            report("draining", ledger);
            cluster.drain();
            cluster.awaitReady();
            for (Cluster.Member member : cluster.members) {
                member.process().terminate();
            }
            report("accounting", ledger);
            return new Audit(cluster.indexes, cluster.organization(), ledger.acknowledged());
        }
    }

    private Ledger injectFaults(Cluster cluster) throws Exception {
        Ledger ledger = new Ledger("m");
        Random random = new Random(seed);
        List<Fault> schedule = schedule(random);
        Map<Fault, Integer> injected = new EnumMap<>(Fault.class);
        try (Load load = new Load(cluster, ledger);
                RuleFlips flips = new RuleFlips(cluster)) {
            // Some faults need an index to strike.
            send(load, ledger, Ledger.BLOCK);
            try (AutoCloseable quiet = load.pause()) {
                cluster.drain();
            }
            Injector injector = new Injector(cluster, load, random);
            for (int done = 0; done < faults; done++) {
                Fault fault = schedule.get(done);
                load.raiseQuota(logs * (done + 1) / faults);
                report("fault " + (done + 1) + ", " + fault, ledger);
                fault.inject(injector);
                injected.merge(fault, 1, Integer::sum);
                cluster.requireAlive();
            }
            // Logs must also arrive after the last fault.
            send(load, ledger, Math.max(logs, ledger.count() + (long) NODES * Cluster.PARTITIONS * Ledger.BLOCK));
            System.out.println("faults: " + faults + " " + injected);
            System.out.println("rule changes: " + flips.count());
        }
        return ledger;
    }

    /** Rounds in which each kind comes once, in a new order. */
    private List<Fault> schedule(Random random) {
        List<Fault> schedule = new ArrayList<>();
        while (schedule.size() < faults) {
            List<Fault> round = new ArrayList<>(kinds);
            Collections.shuffle(round, random);
            schedule.addAll(round);
        }
        return schedule;
    }

    private Ledger buildBacklog(Cluster cluster) {
        Ledger ledger = new Ledger(LONG_MESSAGE);
        cluster.behave(call -> {
            throw new IOException("Away");
        });
        try (Load load = new Load(cluster, ledger)) {
            send(load, ledger, backlogMegabytes * MEGABYTE / LONG_MESSAGE.length());
        }
        System.out.println("backlog: " + (long) ledger.count() * LONG_MESSAGE.length() / MEGABYTE + " MB");
        cluster.behave(Proxy.Behaviour.FAITHFUL);
        return ledger;
    }

    private static void send(Load load, Ledger ledger, long total) {
        load.raiseQuota(total);
        while (ledger.count() < total) {
            long before = load.replies(202);
            Patience.until("the intake takes logs", () -> load.replies(202) > before);
        }
    }

    private void report(String step, Ledger ledger) {
        System.err.println(seconds() + " s, " + ledger.count() + " logs: " + step);
    }

    private long seconds() {
        return TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startedAt);
    }
}

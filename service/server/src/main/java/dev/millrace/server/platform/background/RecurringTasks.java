package dev.millrace.server.platform.background;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Threads;
import dev.millrace.runtime.Trouble;
import io.dropwizard.lifecycle.Managed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/** The service's recurring background tasks. Each has a thread, so one that hangs delays no other. */
public final class RecurringTasks implements Managed {
    /** One run of a task. A failure is reported, and the task runs again at its next turn. */
    @FunctionalInterface
    public interface Task {
        void run() throws Exception;
    }

    private final List<Thread> threads = new ArrayList<>();
    private final List<Trouble> troubles = new CopyOnWriteArrayList<>();
    private final CountDownLatch stopped = new CountDownLatch(1);

    /** Registers a task that first runs when the service starts. The result says how its last run went. */
    public Trouble every(Duration pause, String name, Task task) {
        Trouble trouble = new Trouble(name);
        threads.add(Threads.daemon(name, () -> repeat(pause, task, trouble)));
        troubles.add(trouble);
        return trouble;
    }

    /** The tasks that keep failing or whose last run ended in an {@link Error}, and the threads that have died. */
    public Optional<String> problem() {
        return Failures.joined(
                Stream.concat(troubles.stream().map(Trouble::lastingProblem), Stream.of(Threads.problem()))
                        .flatMap(Optional::stream)
                        .sorted());
    }

    @Override
    public void start() {
        threads.forEach(Thread::start);
    }

    /** Interrupts nothing, since an interrupt during file I/O closes an H2 database. */
    @Override
    public void stop() {
        stopped.countDown();
    }

    private void repeat(Duration pause, Task task, Trouble trouble) {
        do {
            try {
                task.run();
                trouble.clear();

            } catch (Exception | Error e) {
                if (stopped.getCount() > 0) {
                    trouble.report(e);
                }
            }
        } while (!Uninterruptibles.awaitUninterruptibly(stopped, pause));
    }
}

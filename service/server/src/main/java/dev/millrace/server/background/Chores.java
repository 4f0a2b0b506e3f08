package dev.millrace.server.background;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.millrace.runtime.Threads;
import dev.millrace.runtime.Trouble;
import io.dropwizard.lifecycle.Managed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** The service's recurring background tasks. Each has a thread, so one that hangs delays no other. */
public final class Chores implements Managed {
    /** One run of a task. A failure is reported, and the task runs again at its next turn. */
    @FunctionalInterface
    public interface Task {
        void run() throws Exception;
    }

    private final List<Thread> threads = new ArrayList<>();
    private volatile boolean stopping;
    private final CountDownLatch stopped = new CountDownLatch(1);

    /** Registers a task that first runs when the service starts. The result says how its last run went. */
    public Trouble every(Duration pause, String name, Task task) {
        Trouble trouble = new Trouble(name);
        threads.add(Threads.daemon(name, () -> repeat(pause, task, trouble)));
        return trouble;
    }

    @Override
    public void start() {
        threads.forEach(Thread::start);
    }

    /** Interrupts nothing, since an interrupt during file I/O closes an H2 database. */
    @Override
    public void stop() {
        stopping = true;
        stopped.countDown();
    }

    private void repeat(Duration pause, Task task, Trouble trouble) {
        do {
            try {
                task.run();
                trouble.clear();
            } catch (Exception e) {
                if (!stopping) {
                    trouble.report(e);
                }
            }
        } while (!Uninterruptibles.awaitUninterruptibly(stopped, pause));
    }
}

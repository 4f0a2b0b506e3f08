package dev.millrace.runtime;

/** Makes threads. */
public final class Threads {
    private Threads() {}

    /** One that does not keep the process alive. It is not started yet. */
    public static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }
}

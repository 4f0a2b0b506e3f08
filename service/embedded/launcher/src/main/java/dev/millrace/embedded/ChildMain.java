package dev.millrace.embedded;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/** Runs a main class in a child JVM that lives exactly as long as its parent wants it to. */
public final class ChildMain {
    private ChildMain() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        Thread watcher = new Thread(ChildMain::exitWithParent, "parent-watcher");
        watcher.setDaemon(true);
        watcher.start();
        // Ctrl-C reaches the whole process group, but the parent needs its backends while it drains.
        Signal.handle(new Signal("INT"), SignalHandler.SIG_IGN);
        try {
            Class.forName(args[0]).getMethod("main", String[].class).invoke(null, (Object)
                    Arrays.copyOfRange(args, 1, args.length));
        } catch (InvocationTargetException e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    /** The parent holds the other end of standard input, so this notices even a {@code kill -9}. */
    private static void exitWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            e.printStackTrace();
        }
        System.exit(0);
    }
}

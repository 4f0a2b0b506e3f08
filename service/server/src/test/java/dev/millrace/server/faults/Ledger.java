package dev.millrace.server.faults;

import java.time.Duration;
import java.util.BitSet;

/** Hands out the numbers of logs, says what each log holds, and remembers which were acknowledged. */
final class Ledger {
    /** Logs are numbered in blocks. A block is a request. */
    static final int BLOCK = 500;

    /** The attribute that dates a log too far back while the pipeline that reads it is on. */
    static final String OTHER_DATE = "then";

    private static final long LONG_AGO =
            System.currentTimeMillis() - Duration.ofDays(2).toMillis();

    private final BitSet acknowledged = new BitSet();
    private final String message;
    private int next;
    private int count;

    Ledger(String message) {
        this.message = message;
    }

    static boolean isTooOld(int number) {
        return number % 100 == 1;
    }

    static boolean dependsOnRules(int number) {
        return number % 25 == 2;
    }

    static int numberOf(String host, String service) {
        return Integer.parseInt(host) * BLOCK + Integer.parseInt(service);
    }

    /** The number is in two fields with doc values, which are cheap to write and to read back. */
    String log(int number) {
        String date = "";
        if (isTooOld(number) || dependsOnRules(number)) {
            date = ",\"" + (isTooOld(number) ? "timestamp" : OTHER_DATE) + "\":" + LONG_AGO;
        }
        return "{\"host\":\"" + number / BLOCK + "\",\"service\":\"" + number % BLOCK + "\",\"message\":\"" + message
                + "\"" + date + "}";
    }

    /** The first number of a block that was never sent. */
    synchronized int newBlock() {
        next += BLOCK;
        return next - BLOCK;
    }

    synchronized void acknowledge(int first, int logs) {
        acknowledged.set(first, first + logs);
        count += logs;
    }

    synchronized int count() {
        return count;
    }

    synchronized BitSet acknowledged() {
        return (BitSet) acknowledged.clone();
    }
}

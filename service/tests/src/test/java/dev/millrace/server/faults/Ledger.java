package dev.millrace.server.faults;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Hands out the numbers of one organization's logs, and remembers which were acknowledged. */
final class Ledger {
    /** Logs are numbered in blocks. A request has one block, or the start of one. */
    static final int BLOCK = 500;

    private final BitSet sent = new BitSet();
    private final BitSet acknowledged = new BitSet();
    private int next;
    private int count;

    /** Numbers this many logs in a block that was never sent, and returns the first number. */
    synchronized int newBlock(int logs) {
        int first = next;
        next += BLOCK;
        sent.set(first, first + logs);
        return first;
    }

    /** Numbers logs in a block that was never sent, leaving out the unwanted numbers. */
    synchronized List<Integer> newBlock(IntPredicate isWanted) {
        int first = newBlock(0);
        List<Integer> numbers =
                IntStream.range(first, first + BLOCK).filter(isWanted).boxed().toList();
        numbers.forEach(sent::set);
        return numbers;
    }

    synchronized void acknowledge(int first, int logs) {
        acknowledged.set(first, first + logs);
        count += logs;
    }

    synchronized int count() {
        return count;
    }

    /** The logs that Kafka took. It takes a request whole or not at all, so one stored log vouches for its block. */
    synchronized BitSet kept(BitSet stored) {
        BitSet kept = new BitSet();
        stored.stream()
                .map(number -> number - number % BLOCK)
                .distinct()
                .forEach(first -> kept.set(first, first + BLOCK));
        kept.and(sent);
        kept.or(acknowledged);
        return kept;
    }
}

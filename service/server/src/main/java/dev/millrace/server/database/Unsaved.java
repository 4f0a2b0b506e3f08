package dev.millrace.server.database;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;

/** Tallies that any thread adds to, and that wait in memory until the database takes them. */
public final class Unsaved<K, T> {
    private final Map<K, T> tallies = new ConcurrentHashMap<>();
    private final BinaryOperator<T> plus;

    public Unsaved(BinaryOperator<T> plus) {
        this.plus = plus;
    }

    public void add(K key, T tally) {
        tallies.merge(key, tally, plus);
    }

    /** If the store throws, the tallies stay for the next call. */
    public synchronized void saveTo(Consumer<Map<K, T>> store) {
        Map<K, T> taken = new HashMap<>();
        tallies.keySet().forEach(key -> taken.put(key, tallies.remove(key)));
        try {
            if (!taken.isEmpty()) {
                store.accept(taken);
            }
        } catch (RuntimeException e) {
            taken.forEach(this::add);
            throw e;
        }
    }
}

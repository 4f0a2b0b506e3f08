package dev.millrace.benchmarks.suites;

import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/**
 * An endless, seeded stream of logs that do not repeat, dated two thousand to the second. It counts what it has made, so that
 * answers can be checked.
 */
abstract class DistinctLogs implements Supplier<String> {
    /** Fewer logs than fill a page have this word, so a search for it reads them all. */
    static final String RARE_WORD = "zeppelin";

    static final List<String> SERVICES = List.of("shop", "api", "cdn", "search", "billing", "admin");

    /** Far enough back for 36 million logs, and not so far that they are rejected as too old. */
    private static final Duration AGE = Duration.ofHours(5);

    private static final int LOGS_PER_MILLISECOND = 2;
    private static final int RARE_EVERY = 500_000;

    final SplittableRandom random = new SplittableRandom(1);
    final long start = System.currentTimeMillis() - AGE.toMillis();
    long made;
    long withRareWord;
    long withCommonWord;
    long withStatus200;

    @Override
    public final String get() {
        boolean rare = made % RARE_EVERY == 0;
        made++;
        String log = next(lastDate(), rare);
        withRareWord += rare ? 1 : 0;
        return log;
    }

    long lastDate() {
        return start + made / LOGS_PER_MILLISECOND;
    }

    /** A word that a few in a hundred messages have. */
    abstract String commonWord();

    /** The path of a text attribute that every log has, and that is no preset facet. */
    abstract String plainAttribute();

    abstract String next(long date, boolean withRareWord);

    <T> T pick(List<T> choices) {
        return choices.get(skewed(choices.size()));
    }

    /** Low numbers are the common ones. */
    int skewed(int bound) {
        double even = random.nextDouble();
        return (int) (bound * even * even * even);
    }
}

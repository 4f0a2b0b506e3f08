package dev.millrace.runtime;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Awaitility, with a limit that a loaded machine keeps, and without its pause before the first look. */
public final class Patiently {
    public static final Duration LIMIT = Duration.ofMinutes(1);

    private Patiently() {}

    public static ConditionFactory await() {
        return Awaitility.await().atMost(LIMIT).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(20));
    }
}

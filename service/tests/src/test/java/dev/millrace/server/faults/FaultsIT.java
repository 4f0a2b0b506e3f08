package dev.millrace.server.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.testing.TemporaryFolders;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The short form of the {@link FaultSuite}. */
class FaultsIT {
    @Test
    void everyAcknowledgedLogIsKeptOnceAndCountedOnceThroughEachKindOfFault() throws Exception {
        FaultSuite suite = new FaultSuite();
        suite.logs = 100_000;
        suite.brokers = 1;
        suite.openSearchNodes = 1;
        suite.organizations = 3;
        suite.readerCount = 1;
        // A move waits for two rounds of a task that runs every ten seconds, and for an empty backlog.
        // Heavy readers take a minute, and ReadersIT has them too.
        suite.kinds = List.copyOf(EnumSet.complementOf(EnumSet.of(Fault.KILL_FLEX_MOVE, Fault.HEAVY_READERS)));
        suite.seed = Long.getLong("faults.seed", 823_568);
        suite.home = TemporaryFolders.create("faults");

        assertThat(suite.run()).as("seed %d", suite.seed).isEmpty();
    }
}

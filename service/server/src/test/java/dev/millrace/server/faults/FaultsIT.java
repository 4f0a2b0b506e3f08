package dev.millrace.server.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.testing.TemporaryFolders;
import org.junit.jupiter.api.Test;

/** The short form of the {@link FaultSuite}. */
class FaultsIT {
    @Test
    void everyAcknowledgedLogIsKeptOnceThroughEachKindOfFault() throws Exception {
        FaultSuite suite = new FaultSuite();
        suite.faults = Fault.values().length;
        suite.logs = 200_000;
        suite.seed = Long.getLong("faults.seed", 823_568);
        suite.home = TemporaryFolders.create("faults");

        Audit audit = suite.run();

        System.out.println(audit);
        assertThat(audit.isClean()).as("seed %d%n%s", suite.seed, audit).isTrue();
    }
}

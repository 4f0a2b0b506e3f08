package dev.millrace.server.flex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.connectors.duckdb.Sessions;
import dev.millrace.connectors.duckdb.SnapshotWithFiles;
import dev.millrace.connectors.flex.Tiers;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.store.LogStore;
import dev.millrace.logs.store.LogStoreContract;
import dev.millrace.logs.store.Snapshot;
import dev.millrace.runtime.reading.ReadMemory;
import dev.millrace.server.testing.TemporaryFolders;
import dev.millrace.server.testing.TestDatabase;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;

/** The contract of a store, with one of its two indexes in each tier, and with both in Flex. */
class TieredStoreIT {
    private static TestFlex mixed;
    private static TestFlex allFlex;

    @AfterAll
    static void stop() throws IOException {
        for (TestFlex each : new TestFlex[] {mixed, allFlex}) {
            if (each != null) {
                each.close();
            }
        }
    }

    private abstract static class WithFiles extends LogStoreContract {
        /** DuckDB reads the files of a snapshot itself. */
        @Override
        protected void assertHasTheFirstTwoLogs(Snapshot snapshot) throws IOException {
            try (Sessions sessions = new Sessions(TemporaryFolders.create("sql"), 64 << 20, 0)) {
                SnapshotWithFiles files = (SnapshotWithFiles) snapshot;
                String messages = sessions.use(
                        System.nanoTime() + Duration.ofHours(1).toNanos(), ReadMemory.unlimited(), session -> {
                            session.seal(files.files());
                            return session.value("SELECT list(service || ' ' || message ORDER BY timestamp) FROM ("
                                            + files.select(session) + ")")
                                    .toString();
                        });
                assertThat(messages).isEqualTo("[\"web first\",\"web second\"]");
            }
        }
    }

    @Nested
    class AnIndexInEachTierOnH2 extends WithFiles {
        @Override
        protected LogStore newStore() {
            mixed = mixed == null ? new TestFlex(TestDatabase.H2) : mixed;
            return mixed.store;
        }
    }

    @Nested
    class BothInFlexOnPostgres extends WithFiles {
        @Override
        protected LogStore newStore() {
            allFlex = allFlex == null ? new TestFlex(TestDatabase.POSTGRESQL) : allFlex;
            allFlex.tiers = new Tiers(true, Map.of("main", 0, "audit", 0), FacetFields.NONE);
            return allFlex.store;
        }
    }
}

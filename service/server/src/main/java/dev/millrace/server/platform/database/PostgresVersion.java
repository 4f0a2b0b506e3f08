package dev.millrace.server.platform.database;

import dev.millrace.server.platform.config.ConfigurationFault;

/** Refuses a PostgreSQL that is too old, before a migration can stop halfway on it. */
final class PostgresVersion {
    private static final int OLDEST = 12;

    private PostgresVersion() {}

    static void require(String product, int version) {
        if (product.equals("PostgreSQL") && version < OLDEST) {
            throw new ConfigurationFault(
                    "The database is PostgreSQL " + version + ", and Millrace needs " + OLDEST + " or newer");
        }
    }
}

package dev.millrace.server.platform.database;

import dev.millrace.runtime.Trouble;
import dev.millrace.server.platform.config.ConfigurationFault;
import io.dropwizard.core.setup.Environment;
import io.dropwizard.db.DataSourceFactory;
import io.dropwizard.db.ManagedDataSource;
import io.dropwizard.jdbi3.JdbiFactory;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import javax.sql.DataSource;
import org.apache.tomcat.jdbc.pool.DataSourceProxy;
import org.flywaydb.core.Flyway;
import org.h2.api.ErrorCode;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleConsumer;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;

/** Opens H2 or PostgreSQL, and brings its schema up to date. */
public final class Database {
    public static final Duration COMPACTION_INTERVAL = Duration.ofSeconds(10);

    private static final String NAME = "database";
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
    private static final String CONNECTION_FAILURES = "08";
    private static final String STARTING_UP = "57P03";
    private static final String UNIQUE_VIOLATION = "23505";

    private final Jdbi jdbi;
    private final WriteCheck writeCheck;
    private final H2Connections h2;

    private Database(DataSourceFactory settings, ManagedDataSource source, Environment environment) {
        DataSourceProxy pool = (DataSourceProxy) source;
        h2 = new H2Connections(pool);
        JdbiFactory factory = new JdbiFactory() {
            @Override
            protected Jdbi newInstance(ManagedDataSource same) {
                return settings.getUrl().startsWith("jdbc:h2:") ? Jdbi.create(h2) : Jdbi.create(same);
            }
        };
        jdbi = factory.build(environment, settings, source, NAME).installPlugin(new RecordMapping());
        // Dropwizard's check asks the database on each call. Ours report what background tasks found, and never wait.
        environment.healthChecks().unregister(NAME);
        writeCheck = new WriteCheck(jdbi, pool::purge, Clock.systemUTC());
    }

    /** Waits for a database that is not up yet. One that is up and says no, as to a wrong password, is a fault. */
    public static Database open(DataSourceFactory settings, Environment environment) throws InterruptedException {
        if (settings.getUrl().startsWith("jdbc:postgresql:")) {
            // Without these, a database that vanishes without closing its connections holds a thread for ever.
            settings.getProperties().putIfAbsent("connectTimeout", "3");
            settings.getProperties().putIfAbsent("socketTimeout", "30");
            // A node that freezes in the middle of an edit must not keep the others from theirs.
            if (settings.getInitializationQuery() == null) {
                settings.setInitializationQuery("SET idle_in_transaction_session_timeout = '20s'");
            }
        }
        settings.setUrl(H2FileSystem.url(settings.getUrl()));
        awaitConnection(settings);
        ManagedDataSource pool = settings.build(environment.metrics(), NAME);
        migrate(pool);
        return new Database(settings, pool, environment);
    }

    public Jdbi jdbi() {
        return jdbi;
    }

    public WriteCheck writeCheck() {
        return writeCheck;
    }

    /** Gives back the dead space in an H2 file, if it has much. */
    public void compact() throws SQLException {
        h2.compactIfWasteful();
    }

    public static Jdbi migrate(DataSource source) {
        Flyway.configure()
                .dataSource(source)
                .ignoreMigrationPatterns(new String[0])
                .load()
                .migrate();
        return Jdbi.create(source).installPlugin(new RecordMapping());
    }

    /** For a command: uses a service's database as it is, and neither waits for it nor creates it. */
    public static <T> T visit(DataSourceFactory settings, Function<Jdbi, T> work) {
        String url = H2FileSystem.url(settings.getUrl())
                + (settings.getUrl().startsWith("jdbc:h2:") ? ";IFEXISTS=TRUE" : "");
        try (Connection connection = DriverManager.getConnection(url, propertiesOf(settings))) {
            return work.apply(Jdbi.create(connection).installPlugin(new RecordMapping()));
        } catch (SQLException e) {
            throw new ConfigurationFault(
                    switch (e.getErrorCode()) {
                        case ErrorCode.DATABASE_ALREADY_OPEN_1 ->
                            "The service is running, and H2 serves one process at a time. Stop the service, run this"
                                    + " command again, then start the service.";
                        case ErrorCode.DATABASE_NOT_FOUND_WITH_IF_EXISTS_1 ->
                            "There is no database here. Give the service's configuration file, or its MILLRACE_DATA.";
                        default -> "The database refuses the connection: " + e.getMessage();
                    });
        }
    }

    /**
     * Keeps others who lock this organization waiting until the transaction ends. Unlike FOR UPDATE, it lets them add rows
     * that refer to the organization, as the built-in flow does while it holds a counter's row.
     */
    public static void lockOrganization(Handle transaction, String organization) {
        transaction.execute("UPDATE organizations SET name = name WHERE id = ?", organization);
    }

    /** Runs an insert, and returns false if the row is there already. */
    public static boolean insertUnlessPresent(Jdbi database, HandleConsumer<RuntimeException> insert) {
        try {
            database.useHandle(insert);
            return true;
        } catch (JdbiException e) {
            if (isDuplicate(e)) {
                return false;
            }
            throw e;
        }
    }

    public static boolean isDuplicate(JdbiException failure) {
        return failure.getCause() instanceof SQLException cause && UNIQUE_VIOLATION.equals(cause.getSQLState());
    }

    private static Properties propertiesOf(DataSourceFactory settings) {
        Properties properties = new Properties();
        properties.putAll(settings.getProperties());
        Optional.ofNullable(settings.getUser()).ifPresent(user -> properties.put("user", user));
        Optional.ofNullable(settings.getPassword()).ifPresent(password -> properties.put("password", password));
        return properties;
    }

    private static void awaitConnection(DataSourceFactory settings) throws InterruptedException {
        Properties properties = propertiesOf(settings);
        Trouble trouble = new Trouble("Connecting to the database");
        while (true) {
            try (Connection connection = DriverManager.getConnection(settings.getUrl(), properties)) {
                DatabaseMetaData about = connection.getMetaData();
                PostgresVersion.require(about.getDatabaseProductName(), about.getDatabaseMajorVersion());
                settings.setDriverClass(
                        DriverManager.getDriver(settings.getUrl()).getClass().getName());
                trouble.clear();
                return;
            } catch (SQLException e) {
                requirePassing(e, settings.getUrl());
                trouble.report(e);
                Thread.sleep(RETRY_PAUSE.toMillis());
            }
        }
    }

    private static void requirePassing(SQLException failure, String url) {
        if (!url.startsWith("jdbc:h2:") && !url.startsWith("jdbc:postgresql:")) {
            throw new ConfigurationFault("database.url must start with jdbc:h2: or jdbc:postgresql:");
        }
        if (failure.getErrorCode() == ErrorCode.DATABASE_ALREADY_OPEN_1) {
            throw new ConfigurationFault("Another Millrace is using this H2 database. Stop it, set MILLRACE_DATA to"
                    + " another folder, or use PostgreSQL to run several nodes.");
        }
        String state = String.valueOf(failure.getSQLState());
        if (!state.startsWith(CONNECTION_FAILURES) && !state.equals(STARTING_UP)) {
            throw new ConfigurationFault("The database refuses the connection: " + failure.getMessage());
        }
    }
}

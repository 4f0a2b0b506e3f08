package dev.millrace.connectors.duckdb;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBFunctions;
import org.jspecify.annotations.Nullable;

/**
 * The process in which DuckDB runs. DuckDB's own limits leave out what a single value costs, such as {@code repeat('x',
 * 1e9)}, and a process can be ended whatever it does. It holds no credentials, and gets its rows from the service.
 */
final class Worker {
    private final Wire wire = new Wire(System.in, new FileOutputStream(FileDescriptor.out));
    private final Watchdog watchdog;
    private RemoteTables tables = new RemoteTables(wire);
    private @Nullable Connection database;

    private Worker(Watchdog watchdog) {
        this.watchdog = watchdog;
    }

    /** @param arguments its scratch folder, and the most bytes of memory that it may take */
    public static void main(String[] arguments) {
        Watchdog watchdog = new Watchdog(Path.of(arguments[0]), Long.parseLong(arguments[1]));
        watchdog.start();
        try {
            new Worker(watchdog).serve();
        } catch (IOException serviceIsGone) {
            watchdog.exit(0);
        }
    }

    private void serve() throws IOException {
        while (true) {
            int command = wire.in.readUnsignedByte();
            try {
                List<String> answer = obey(command);
                wire.out.write(Wire.DONE);
                wire.writeTexts(answer);
            } catch (SQLException e) {
                wire.out.write(Wire.ERROR);
                wire.writeText(String.valueOf(e.getMessage()));
            }
            wire.out.flush();
        }
    }

    private List<String> obey(int command) throws IOException, SQLException {
        switch (command) {
            case Wire.OPEN -> open(wire.readTexts());
            case Wire.TABLE -> tables.add(wire.in.readLong(), wire.readTexts());
            case Wire.QUERY ->
                query(wire.readText(), wire.readTexts(), new RowWriter(wire.readTexts(), wire.in.readInt()));
            case Wire.BIND -> {
                return columnsOf(wire.readText());
            }
            case Wire.CLOSE -> {
                Objects.requireNonNull(database).close();
                return List.of(Boolean.toString(watchdog.isLean()));
            }
            case Wire.FORGET_TABLES -> {
                tables.clear();
                return List.of(Boolean.toString(watchdog.isLean()));
            }
            default -> throw new IOException("Unknown command " + command);
        }
        return List.of();
    }

    private void open(List<String> settings) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        for (int i = 0; i < settings.size(); i += 2) {
            properties.setProperty(settings.get(i), settings.get(i + 1));
        }
        database = new DuckDBDriver().connect("jdbc:duckdb:", properties);
        tables = new RemoteTables(wire);
        try (var function = DuckDBFunctions.tableFunction()) {
            function.withName(Session.SCAN)
                    .withParameter(int.class)
                    .withProjectionPushdown()
                    .withFunction(tables)
                    .register(database);
        }
        try (var function = DuckDBFunctions.scalarFunction()) {
            function.withName(Session.CALL)
                    .withParameters(int.class, String.class)
                    .withReturnType(String.class)
                    .withVectorizedFunction(new RemoteFunctions(wire))
                    .register(database);
        }
        DuckDBDriver.clearFunctionsRegistry();
    }

    /** Names and types in turn. */
    private List<String> columnsOf(String sql) throws SQLException {
        try (PreparedStatement statement = Objects.requireNonNull(database).prepareStatement(sql)) {
            ResultSetMetaData columns = statement.getMetaData();
            List<String> described = new ArrayList<>();
            for (int column = 1; column <= columns.getColumnCount(); column++) {
                described.add(columns.getColumnLabel(column));
                described.add(columns.getColumnTypeName(column));
            }
            return described;
        }
    }

    private void query(String sql, List<String> parameters, RowWriter writer) throws SQLException, IOException {
        try (PreparedStatement statement = Objects.requireNonNull(database).prepareStatement(sql)) {
            for (int i = 0; i < parameters.size(); i++) {
                statement.setString(i + 1, parameters.get(i));
            }
            if (statement.execute()) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    byte[] row = writer.write(rows);
                    synchronized (wire) {
                        wire.out.write(Wire.ROW);
                        wire.writeBytes(row);
                    }
                }
            }
        }
    }
}

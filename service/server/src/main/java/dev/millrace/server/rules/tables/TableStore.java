package dev.millrace.server.rules.tables;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.millrace.rules.table.ReferenceTable;
import dev.millrace.server.platform.database.Database;
import dev.millrace.server.platform.database.StoredJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** Reference tables in the database. They are stored as cells, so a later release never has to read the CSV again. */
public record TableStore(Jdbi database) {
    /** Format 2 lets a row have its date as one more cell. */
    private static final int FORMAT = 2;

    private static final int PART_CHARACTERS = 256 * 1024;

    /**
     * A table without its rows.
     *
     * @param indexes as in {@link ReferenceTable#indexes}
     */
    public record Header(
            String organization,
            String name,
            String revision,
            Layout layout,
            int rows,
            long memoryBytes,
            long updatedAt,
            Set<String> indexes) {}

    record Key(String organization, String name) {}

    public record Layout(
            List<String> columns,
            @JsonProperty("primary_key") String primaryKey) {}

    /** Its JSON is read afterwards, so that one table which cannot be read hides no other. */
    public record Row(
            String organizationId,
            String name,
            String revision,
            int format,
            String layout,
            int rowCount,
            long memoryBytes,
            long updatedAt,
            @Nullable String madeFrom) {}

    /** The tables of all organizations, without those that this node cannot read. */
    public List<Header> headers() {
        return headers((key, failure) -> {});
    }

    List<Header> headers(BiConsumer<Key, RuntimeException> onUnreadable) {
        List<Header> headers = new ArrayList<>();
        for (Row row : rows("ORDER BY name")) {
            try {
                headers.add(headerOf(row));
            } catch (RuntimeException e) {
                onUnreadable.accept(new Key(row.organizationId(), row.name()), e);
            }
        }
        return headers;
    }

    /** One organization's tables. It fails if this node cannot read one of them. */
    public List<Header> headersOf(String organization) {
        return rows("WHERE organization_id = ? ORDER BY name", organization).stream()
                .map(this::headerOf)
                .toList();
    }

    /** How many bytes of memory a table may take, in place of any that has its name. */
    public long roomFor(String organization, String name) {
        int organizations = database.withHandle(handle -> handle.select("SELECT COUNT(*) FROM organizations")
                .mapTo(Integer.class)
                .one());
        return TableRoom.of(organization, name, headers(), organizations, TableRoom.TOTAL_BYTES);
    }

    /** The rows of a table, or nothing if it was replaced or deleted while they were read. */
    public Optional<ReferenceTable> load(Header header) {
        ReferenceTable.Builder table = ReferenceTable.builder(
                header.layout().columns(), header.layout().primaryKey());
        int columns = header.layout().columns().size();
        for (int part = 0; table.size() < header.rows(); part++) {
            Optional<String> cells = part(header, part);
            if (cells.isEmpty()) {
                return Optional.empty();
            }
            for (String[] row : StoredJson.read(cells.get(), String[][].class)) {
                table.add(
                        Arrays.asList(row).subList(0, columns),
                        row.length > columns ? Long.parseLong(row[columns]) : ReferenceTable.UNDATED);
            }
        }
        return Optional.of(table.build().madeFrom(header.indexes()));
    }

    /** Creates or replaces a table in one transaction. */
    public Header save(String organization, String name, ReferenceTable table, long now) {
        return save(organization, name, table, now, old -> {});
    }

    /** @param check gets the table that would be replaced, under the organization's lock, and throws to refuse */
    Header save(String organization, String name, ReferenceTable table, long now, Consumer<Optional<Header>> check) {
        Layout layout = new Layout(table.columns(), table.primaryKey());
        Header header = new Header(
                organization,
                name,
                UUID.randomUUID().toString(),
                layout,
                table.size(),
                table.memoryBytes(),
                now,
                table.indexes());
        database.useTransaction(handle -> {
            saveRows(handle, header, table);
            // Of two uploads at once, the later must see and remove the earlier. Taking the lock last keeps it short.
            check.accept(locked(handle, organization, name));
            delete(handle, organization, name);
            handle.execute(
                    "INSERT INTO reference_tables (organization_id, name, revision, format, layout, row_count, memory_bytes,"
                            + " updated_at, made_from) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    organization,
                    name,
                    header.revision(),
                    FORMAT,
                    StoredJson.write(layout),
                    header.rows(),
                    header.memoryBytes(),
                    now,
                    StoredJson.write(header.indexes()));
        });
        return header;
    }

    /** @param check gets the table, under the organization's lock, and throws to refuse */
    void delete(String organization, String name, Consumer<Optional<Header>> check) {
        database.useTransaction(handle -> {
            check.accept(locked(handle, organization, name));
            delete(handle, organization, name);
        });
    }

    /** Keeps the organization's other edits waiting until the transaction ends, and returns the table as it is now. */
    private Optional<Header> locked(Handle handle, String organization, String name) {
        Database.lockOrganization(handle, organization);
        return headersOf(organization).stream()
                .filter(header -> header.name().equals(name))
                .findFirst();
    }

    private List<Row> rows(String rest, Object... values) {
        return database.withHandle(handle -> handle.select("SELECT * FROM reference_tables " + rest, values)
                .mapTo(Row.class)
                .list());
    }

    private Header headerOf(Row row) {
        if (row.format() > FORMAT) {
            throw new IllegalStateException("A reference table was saved by a newer Millrace; upgrade this node");
        }
        Set<String> indexes =
                row.madeFrom() == null ? traceIndexes(row) : Set.of(StoredJson.read(row.madeFrom(), String[].class));
        return new Header(
                row.organizationId(),
                row.name(),
                row.revision(),
                StoredJson.read(row.layout(), Layout.class),
                row.rowCount(),
                row.memoryBytes(),
                row.updatedAt(),
                indexes);
    }

    /** The first release did not store which indexes a table was made from, so that is worked out once. */
    private Set<String> traceIndexes(Row row) {
        return database.withHandle(handle -> {
            Set<String> traced = TableHistory.indexesOf(handle, row.organizationId(), row.name(), row.updatedAt());
            handle.execute(
                    "UPDATE reference_tables SET made_from = ? WHERE organization_id = ? AND revision = ?",
                    StoredJson.write(traced),
                    row.organizationId(),
                    row.revision());
            return traced;
        });
    }

    private Optional<String> part(Header header, int part) {
        return database.withHandle(handle -> handle.select(
                        "SELECT cells FROM reference_table_parts WHERE organization_id = ? AND revision = ? AND part = ?",
                        header.organization(),
                        header.revision(),
                        part)
                .mapTo(String.class)
                .findOne());
    }

    private static void saveRows(Handle handle, Header header, ReferenceTable table) {
        Iterator<List<String>> rows = table.datedRows().map(TableStore::stored).iterator();
        for (int part = 0; rows.hasNext(); part++) {
            List<List<String>> cells = new ArrayList<>();
            for (long characters = 0; characters < PART_CHARACTERS && rows.hasNext(); ) {
                List<String> row = rows.next();
                cells.add(row);
                characters += row.stream().mapToInt(cell -> cell.length() + 3).sum();
            }
            handle.execute(
                    "INSERT INTO reference_table_parts (organization_id, revision, part, cells) VALUES (?, ?, ?, ?)",
                    header.organization(),
                    header.revision(),
                    part,
                    StoredJson.write(cells));
        }
    }

    private static List<String> stored(ReferenceTable.DatedRow row) {
        return row.date() == ReferenceTable.UNDATED
                ? row.cells()
                : Stream.concat(row.cells().stream(), Stream.of(Long.toString(row.date())))
                        .toList();
    }

    private static void delete(Handle handle, String organization, String name) {
        handle.execute(
                "DELETE FROM reference_table_parts WHERE organization_id = ? AND revision IN"
                        + " (SELECT revision FROM reference_tables WHERE organization_id = ? AND name = ?)",
                organization,
                organization,
                name);
        handle.execute("DELETE FROM reference_tables WHERE organization_id = ? AND name = ?", organization, name);
    }
}

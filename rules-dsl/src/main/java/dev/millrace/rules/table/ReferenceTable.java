package dev.millrace.rules.table;

import dev.millrace.grok.value.Tree;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of text, found by a primary key. Immutable, and safe on any thread.
 *
 * <p>A row is one byte array: its cells in UTF-8, the key first, each ended by a byte that UTF-8 never uses. So a table
 * takes about 30 bytes a row more than its CSV file. A row's date, if it has one, follows its cells.
 */
public final class ReferenceTable {
    public static final String NAME_RULE = "takes up to 64 letters, digits, '_', '-' and '.'";

    public static final int MAX_ROWS = 1_000_000;

    /** Among {@link #indexes}, stands for all of them, and for what only a reader of all may see. */
    public static final String EVERY_INDEX = "*";

    /** The date of a row that has none, such as an uploaded one. No date is later. */
    public static final long UNDATED = Long.MAX_VALUE;

    /** @param date in epoch milliseconds, the time that the row tells of */
    public record DatedRow(List<String> cells, long date) {}

    private static final byte END_OF_CELL = (byte) 0xFF;
    private static final int ARRAY_BYTES = 20;

    /** Unknown to whoever writes a table, who therefore cannot make its keys collide. */
    private static final long HASH_SEED = ThreadLocalRandom.current().nextLong();

    private final List<String> columns;
    private final int keyColumn;
    private final byte[][] slots;
    private final int size;
    private final Set<String> indexes;

    private ReferenceTable(List<String> columns, int keyColumn, byte[][] slots, int size, Set<String> indexes) {
        this.columns = columns;
        this.keyColumn = keyColumn;
        this.slots = slots;
        this.size = size;
        this.indexes = indexes;
    }

    /** @throws IllegalArgumentException if the primary key is not one of the columns */
    public static Builder builder(List<String> columns, String primaryKey) {
        return new Builder(columns, primaryKey);
    }

    /** A new tree of the row's cells that are not empty, the key included, or null if no row has exactly this key. */
    public @Nullable Tree row(String key) {
        byte[] wanted = key.getBytes(StandardCharsets.UTF_8);
        byte[] cells = slots[slotOf(slots, wanted, wanted.length)];
        if (cells == null) {
            return null;
        }
        Tree row = new Tree();
        int start = wanted.length + 1;
        for (int column = 0; column < columns.size(); column++) {
            if (column == keyColumn) {
                row.put(columns.get(column), key);
                continue;
            }
            int end = endOfCell(cells, start);
            if (end > start) {
                row.put(columns.get(column), new String(cells, start, end - start, StandardCharsets.UTF_8));
            }
            start = end + 1;
        }
        return row;
    }

    public List<String> columns() {
        return columns;
    }

    public String primaryKey() {
        return columns.get(keyColumn);
    }

    /** The indexes that the rows were made from. An uploaded table has none. */
    public Set<String> indexes() {
        return indexes;
    }

    /** The same rows, as made from these indexes. */
    public ReferenceTable madeFrom(Set<String> others) {
        return new ReferenceTable(columns, keyColumn, slots, size, Set.copyOf(others));
    }

    public int size() {
        return size;
    }

    /** Every row, as one cell per column, in no particular order. */
    public Stream<List<String>> rows() {
        return datedRows().map(DatedRow::cells);
    }

    public Stream<DatedRow> datedRows() {
        return Arrays.stream(slots).filter(Objects::nonNull).map(this::unpack);
    }

    /** About how much of the heap the table takes. */
    public long memoryBytes() {
        return Arrays.stream(slots)
                .mapToLong(row -> Integer.BYTES + (row == null ? 0 : ARRAY_BYTES + row.length))
                .sum();
    }

    private DatedRow unpack(byte[] row) {
        List<String> cells = new ArrayList<>(columns.size());
        int start = 0;
        while (cells.size() < columns.size()) {
            int end = endOfCell(row, start);
            cells.add(new String(row, start, end - start, StandardCharsets.UTF_8));
            start = end + 1;
        }
        cells.add(keyColumn, cells.remove(0));
        return new DatedRow(cells, start < row.length ? ByteBuffer.wrap(row).getLong(start) : UNDATED);
    }

    private static int endOfCell(byte[] cells, int start) {
        int end = start;
        while (cells[end] != END_OF_CELL) {
            end++;
        }
        return end;
    }

    /** The slot of the row with a key, or the free one where it belongs. */
    private static int slotOf(byte[][] slots, byte[] key, int length) {
        long hash = HASH_SEED;
        for (int i = 0; i < length; i++) {
            hash = (hash ^ hash >>> 32 ^ key[i]) * 0x9E3779B97F4A7C15L;
        }
        int mask = slots.length - 1;
        for (int slot = (int) (hash >>> 32) & mask; ; slot = slot + 1 & mask) {
            byte[] row = slots[slot];
            if (row == null
                    || row.length > length
                            && row[length] == END_OF_CELL
                            && Arrays.equals(row, 0, length, key, 0, length)) {
                return slot;
            }
        }
    }

    /** Collects rows. It cannot be used again once it has built its table. */
    public static final class Builder {
        private final List<String> columns;
        private final int keyColumn;
        private byte[][] slots = new byte[16][];
        private int size;
        private boolean built;

        private Builder(List<String> columns, String primaryKey) {
            this.columns = List.copyOf(columns);
            this.keyColumn = columns.indexOf(primaryKey);
            if (keyColumn < 0) {
                throw new IllegalArgumentException("The primary key '" + primaryKey + "' is not a column.");
            }
        }

        /** Adds a row of one cell per column, or returns false if its key is taken. */
        public boolean add(List<String> cells) {
            return add(cells, UNDATED);
        }

        public boolean add(List<String> cells, long date) {
            if (built || cells.size() != columns.size()) {
                throw new IllegalStateException("A row needs one cell per column, and must come before build()");
            }
            byte[] row = pack(cells, date);
            int slot = slotOf(slots, row, endOfCell(row, 0));
            if (slots[slot] != null) {
                return false;
            }
            slots[slot] = row;
            if (2 * ++size > slots.length) {
                grow();
            }
            return true;
        }

        public int size() {
            return size;
        }

        public ReferenceTable build() {
            built = true;
            return new ReferenceTable(columns, keyColumn, slots, size, Set.of());
        }

        private byte[] pack(List<String> cells, long date) {
            List<byte[]> encoded = new ArrayList<>(cells.size());
            int length = cells.size() + (date == UNDATED ? 0 : Long.BYTES);
            for (int column = 0; column < cells.size(); column++) {
                byte[] cell = cells.get(column).getBytes(StandardCharsets.UTF_8);
                encoded.add(column == keyColumn ? 0 : column, cell);
                length += cell.length;
            }
            ByteBuffer row = ByteBuffer.allocate(length);
            for (byte[] cell : encoded) {
                row.put(cell).put(END_OF_CELL);
            }
            if (date != UNDATED) {
                row.putLong(date);
            }
            return row.array();
        }

        private void grow() {
            byte[][] larger = new byte[2 * slots.length][];
            for (byte[] row : slots) {
                if (row != null) {
                    larger[slotOf(larger, row, endOfCell(row, 0))] = row;
                }
            }
            slots = larger;
        }
    }

    public static boolean isName(String name) {
        return name.matches("[A-Za-z0-9][\\w.-]{0,63}");
    }
}

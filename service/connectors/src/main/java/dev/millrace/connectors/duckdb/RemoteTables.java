package dev.millrace.connectors.duckdb;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;

/** The table function through which DuckDB pulls rows from the service, as it needs them and only the columns it needs. */
final class RemoteTables implements DuckDBTableFunction<Integer, RemoteTables.Scan, Void> {
    private record Table(long size, List<String> types) {}

    private final Wire wire;
    private final List<Table> tables = new ArrayList<>();
    private final AtomicInteger scans = new AtomicInteger();

    RemoteTables(Wire wire) {
        this.wire = wire;
    }

    void add(long size, List<String> types) {
        tables.add(new Table(size, types));
    }

    void clear() {
        tables.clear();
    }

    @Override
    public Integer bind(DuckDBTableFunctionBindInfo info) {
        int number = info.getParameter(0).getInt();
        Table table = tables.get(number);
        for (int column = 0; column < table.types().size(); column++) {
            info.addResultColumn(
                    "c" + column, DuckDBColumnType.valueOf(table.types().get(column)));
        }
        info.setCardinality(table.size(), false);
        return number;
    }

    @Override
    public Scan init(DuckDBTableFunctionInitInfo info) {
        info.setMaxThreads(1);
        int[] columns = new int[(int) info.getColumnCount()];
        Arrays.setAll(columns, position -> (int) info.getColumnIndex(position));
        return new Scan(info.<Integer>getBindData(), columns);
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk) throws IOException {
        return info.<Scan>getInitData().fill(chunk);
    }

    final class Scan {
        private final int id = scans.getAndIncrement();
        private final int table;
        private final int[] columns;
        private final boolean[] isNumber;
        private ByteBuffer page = ByteBuffer.allocate(0);

        /** How many copies of the row at the page's position are still to be given. */
        private long copies;

        private Scan(int table, int[] columns) {
            this.table = table;
            this.columns = columns;
            this.isNumber = new boolean[columns.length];
            for (int i = 0; i < columns.length; i++) {
                isNumber[i] = tables.get(table).types().get(columns[i]).equals(TableFeed.Type.BIGINT.name());
            }
        }

        private int fill(DuckDBDataChunkWriter chunk) throws IOException {
            if (copies == 0 && !page.hasRemaining()) {
                fetch();
            }
            int capacity = (int) chunk.capacity();
            DuckDBWritableVector[] vectors = new DuckDBWritableVector[columns.length];
            Arrays.setAll(vectors, chunk::vector);
            byte[][][] texts = new byte[columns.length][capacity][];
            int size = 0;
            while (size < capacity && (copies > 0 || page.hasRemaining())) {
                copies = copies > 0 ? copies : page.getLong();
                int start = page.position();
                read(size++, vectors, texts);
                if (--copies > 0) {
                    page.position(start);
                }
            }
            for (int column = 0; column < columns.length && size > 0; column++) {
                if (!isNumber[column]) {
                    vectors[column].setStringUtf8Batch(0, Arrays.copyOf(texts[column], size));
                }
            }
            return size;
        }

        /** A text that stays null is SQL's NULL. */
        private void read(int row, DuckDBWritableVector[] vectors, byte[][][] texts) {
            for (int column = 0; column < columns.length; column++) {
                if (isNumber[column]) {
                    vectors[column].setLong(row, page.getLong());
                    continue;
                }
                int length = page.getInt();
                if (length != Wire.NULL) {
                    int start = page.position();
                    texts[column][row] = Arrays.copyOfRange(page.array(), start, start + length);
                    page.position(start + length);
                }
            }
        }

        private void fetch() throws IOException {
            synchronized (wire) {
                wire.out.write(Wire.FETCH);
                wire.out.writeInt(id);
                wire.out.writeInt(table);
                wire.writeTexts(
                        Arrays.stream(columns).mapToObj(Integer::toString).toList());
                wire.out.flush();
                int length = wire.in.readInt();
                // The empty page at the end frees the buffer.
                page = length > 0 && length <= page.capacity() ? page : ByteBuffer.allocate(length);
                wire.in.readFully(page.array(), 0, length);
                page.clear().limit(length);
            }
        }
    }
}

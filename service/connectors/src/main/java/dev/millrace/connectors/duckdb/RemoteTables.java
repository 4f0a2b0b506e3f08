package dev.millrace.connectors.duckdb;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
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

    /** A row, and how many copies of it are still to be given. */
    private static final class Run {
        final long[] numbers;
        final byte[][] texts;
        long copies;

        Run(int columns, long copies) {
            this.numbers = new long[columns];
            this.texts = new byte[columns][];
            this.copies = copies;
        }
    }

    private final Wire wire;
    private final List<Table> tables = new ArrayList<>();
    private final AtomicInteger scans = new AtomicInteger();

    RemoteTables(Wire wire) {
        this.wire = wire;
    }

    void add(long size, List<String> types) {
        tables.add(new Table(size, types));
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
        private final Deque<Run> page = new ArrayDeque<>();

        private Scan(int table, int[] columns) {
            this.table = table;
            this.columns = columns;
            this.isNumber = new boolean[columns.length];
            for (int i = 0; i < columns.length; i++) {
                isNumber[i] = tables.get(table).types().get(columns[i]).equals(TableFeed.Type.BIGINT.name());
            }
        }

        private int fill(DuckDBDataChunkWriter chunk) throws IOException {
            if (page.isEmpty()) {
                fetch();
            }
            Run[] rows = new Run[(int) chunk.capacity()];
            int size = 0;
            while (size < rows.length && !page.isEmpty()) {
                rows[size++] = page.getFirst();
                if (--page.getFirst().copies == 0) {
                    page.removeFirst();
                }
            }
            for (int column = 0; column < columns.length && size > 0; column++) {
                write(chunk.vector(column), column, rows, size);
            }
            return size;
        }

        private void write(DuckDBWritableVector vector, int column, Run[] rows, int size) {
            if (isNumber[column]) {
                for (int row = 0; row < size; row++) {
                    vector.setLong(row, rows[row].numbers[column]);
                }
            } else {
                byte[][] texts = new byte[size][];
                Arrays.setAll(texts, row -> rows[row].texts[column]);
                vector.setStringUtf8Batch(0, texts);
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
                for (long copies = wire.in.readLong(); copies > 0; copies = wire.in.readLong()) {
                    page.add(read(copies));
                }
            }
        }

        @SuppressWarnings("NullAway") // A null text is SQL's NULL.
        private Run read(long copies) throws IOException {
            Run run = new Run(columns.length, copies);
            for (int column = 0; column < columns.length; column++) {
                if (isNumber[column]) {
                    run.numbers[column] = wire.in.readLong();
                } else {
                    run.texts[column] = wire.readBytes();
                }
            }
            return run;
        }
    }
}

package dev.millrace.connectors.duckdb;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a table, which stay outside DuckDB until it scans them. */
public interface TableFeed {
    enum Type {
        /** A {@code Long}, never null. */
        BIGINT,
        /** A {@code String}, or null. */
        VARCHAR
    }

    /** @param copies how many rows have these values */
    record Row(List<? extends @Nullable Object> values, long copies) {}

    interface Pages {
        /** The next rows; an empty page at the end. */
        EncodedRows nextPage() throws IOException;

        /** The last rows have been passed on, and their memory is free. */
        default void passedOn() {}
    }

    /** Pages whose rows are at hand as values. */
    interface RowPages extends Pages {
        /** The next rows; none at the end. */
        List<Row> next() throws IOException;

        @Override
        default EncodedRows nextPage() throws IOException {
            EncodedRows page = new EncodedRows(0);
            for (Row row : next()) {
                page.startRow(row.copies());
                for (Object value : row.values()) {
                    if (value instanceof Long number) {
                        page.number(number);
                    } else {
                        page.text((String) value);
                    }
                }
            }
            return page;
        }
    }

    List<Type> types();

    /** A guess, by which DuckDB orders joins. */
    long size();

    /** Starts from the first row. A query may scan a table several times, also at once. */
    Pages scan(List<Integer> columns) throws IOException;
}

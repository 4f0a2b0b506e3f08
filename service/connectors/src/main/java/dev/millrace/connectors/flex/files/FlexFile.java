package dev.millrace.connectors.flex.files;

import java.util.BitSet;

/**
 * A Parquet file as the list has it. The file itself never changes.
 *
 * @param name its key in the folder or bucket
 * @param checksum its CRC-32C, since DuckDB checks none
 * @param removed the numbers of the rows that have been replaced or deleted since, which readers leave out
 * @param changedAt when it was listed, or last lost a row
 */
public record FlexFile(String name, FileContents contents, long bytes, long checksum, BitSet removed, long changedAt) {
    /** Trino, Athena and Spark pass over names that start with an underscore. */
    static final String FRESH = "_fresh/";

    public boolean isFresh() {
        return name.startsWith(FRESH);
    }

    public FileContents.Group group() {
        return contents.group();
    }

    /** The rows that are not removed. */
    public long logs() {
        return contents.logs() - removed.cardinality();
    }
}

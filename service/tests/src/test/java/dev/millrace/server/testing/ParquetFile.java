package dev.millrace.server.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;

/** A Parquet file as Apache's own implementation reads it, which shares no code with the DuckDB that wrote it. */
public record ParquetFile(MessageType schema, List<Group> rows) {
    /** @param columns none for all */
    public static ParquetFile read(Path file, String... columns) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
            MessageType whole = reader.getFileMetaData().getSchema();
            MessageType schema = new MessageType(
                    whole.getName(),
                    whole.getFields().stream()
                            .filter(field ->
                                    columns.length == 0 || List.of(columns).contains(field.getName()))
                            .toList());
            reader.setRequestedSchema(schema);
            List<Group> rows = new ArrayList<>();
            for (PageReadStore pages = reader.readNextRowGroup(); pages != null; pages = reader.readNextRowGroup()) {
                RecordReader<Group> records = new ColumnIOFactory()
                        .getColumnIO(schema, whole)
                        .getRecordReader(pages, new GroupRecordConverter(schema));
                for (long row = 0; row < pages.getRowCount(); row++) {
                    rows.add(records.read());
                }
            }
            return new ParquetFile(schema, rows);
        }
    }
}

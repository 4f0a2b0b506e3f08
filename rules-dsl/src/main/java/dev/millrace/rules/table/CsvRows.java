package dev.millrace.rules.table;

import java.io.ByteArrayInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** The rows of an upload under one separator, with their cells trimmed. Empty rows are skipped. */
final class CsvRows {
    private static final int MAX_ROW_LENGTH = 1 << 20;

    /** Old Windows programs end a text file with Ctrl-Z. */
    private static final char END_OF_FILE = 0x1A;

    /** @param afterGap whether an empty row came before this one */
    record Row(long line, List<String> cells, boolean afterGap) {
        long filled() {
            return cells.stream().filter(cell -> !cell.isEmpty()).count();
        }

        /** The number of cells up to the last that is not empty. */
        int width() {
            int width = cells.size();
            while (width > 0 && cells.get(width - 1).isEmpty()) {
                width--;
            }
            return width;
        }
    }

    private final CSVParser parser;
    private final Iterator<CSVRecord> records;
    private long readForRow;

    CsvRows(byte[] upload, char separator) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .get();
        try {
            parser = format.parse(new FilterReader(text(upload)) {
                @Override
                public int read(char[] into, int offset, int length) throws IOException {
                    readForRow += length;
                    if (readForRow > MAX_ROW_LENGTH) {
                        throw new IOException("Row too long");
                    }
                    return super.read(into, offset, length);
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        records = parser.iterator();
    }

    /** The upload as UTF-8, or as UTF-16 if its byte order mark says so. */
    static InputStreamReader text(byte[] upload) throws IOException {
        BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(new ByteArrayInputStream(upload))
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : StandardCharsets.UTF_8;
        // Marking bad bytes, where the decoder would throw, lets the fault name their line.
        return new InputStreamReader(
                bytes,
                charset.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).replaceWith("\0"));
    }

    /** The next row, or null at the end. */
    @Nullable
    Row next() {
        for (boolean afterGap = false; ; afterGap = true) {
            long line = parser.getCurrentLineNumber() + 1;
            CSVRecord record = nextRecord(line);
            if (record == null) {
                return null;
            }
            List<String> cells = new ArrayList<>(record.size());
            for (String cell : record.values()) {
                cells.add(clean(cell, line));
            }
            Row row = new Row(line, cells, afterGap);
            if (row.width() > 0) {
                return row;
            }
        }
    }

    private @Nullable CSVRecord nextRecord(long line) {
        readForRow = 0;
        try {
            return records.hasNext() ? records.next() : null;
        } catch (UncheckedIOException e) {
            throw new InvalidTableException(
                    line,
                    e.getCause() instanceof CSVException
                            ? "a quoted cell is not closed, or text follows its closing quote. Inside quotes, write a quote twice."
                            : "the row is longer than 1 MB, or a quoted cell is not closed.");
        }
    }

    private static String clean(String cell, long line) {
        if (cell.indexOf('\0') >= 0) {
            throw new InvalidTableException(line, "this is not UTF-8 text. Save the file as \"CSV UTF-8\".");
        }
        int start = 0;
        int end = cell.length();
        while (start < end && isPadding(cell.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(cell.charAt(end - 1))) {
            end--;
        }
        return cell.substring(start, end).replace("\r\n", "\n").replace('\r', '\n');
    }

    private static boolean isPadding(char c) {
        return Character.isWhitespace(c)
                || c == END_OF_FILE
                || c >= 0x80 && (Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B');
    }
}

package dev.millrace.rules.table;

import dev.millrace.rules.table.CsvRows.Row;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How an upload is laid out, judged by its first rows.
 *
 * @param sample the header and the rows after it
 * @param titles how many rows come before the header
 */
record CsvLayout(char separator, List<Row> sample, int titles) {
    private static final String SEPARATORS = ",;\t|";
    private static final int SAMPLE_ROWS = 50;
    private static final int MAX_TITLES = 20;
    private static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=([^\"\r\n])\"?[,;\t]*[\r\n]");

    static CsvLayout of(byte[] upload, @Nullable String primaryKey) {
        Matcher declaration = DECLARATION.matcher(start(upload));
        boolean declared = declaration.lookingAt();
        String separators = declared ? declaration.group(1) : SEPARATORS;
        List<CsvLayout> layouts = new ArrayList<>();
        for (char separator : separators.toCharArray()) {
            List<Row> rows = firstRows(upload, separator, declared);
            int header = findHeader(rows, primaryKey);
            layouts.add(new CsvLayout(separator, rows.subList(header, rows.size()), header));
        }
        List<CsvLayout> tables = layouts.stream()
                .filter(CsvLayout::hasColumns)
                .sorted(Comparator.comparingLong(CsvLayout::fittingRows)
                        .reversed()
                        .thenComparingInt(CsvLayout::titles))
                .toList();
        if (tables.size() > 1 && tables.get(0).isAsGoodAs(tables.get(1))) {
            throw new InvalidTableException(
                    tables.get(0).header().line(),
                    "both '" + tables.get(0).separator + "' and '" + tables.get(1).separator
                            + "' could be the separator. Put a line such as sep=; first.");
        }
        CsvLayout layout =
                tables.isEmpty() ? oneColumn(upload, separators.charAt(0), declared, primaryKey) : tables.get(0);
        if (primaryKey == null && layout.headerStandsApart()) {
            throw new InvalidTableException(
                    layout.header().line(),
                    "this could be a title or the header, as an empty row follows it. Name the primary key, or remove"
                            + " the title or the empty row.");
        }
        return layout;
    }

    Row header() {
        return sample.get(0);
    }

    private static CsvLayout oneColumn(byte[] upload, char separator, boolean declared, @Nullable String primaryKey) {
        List<Row> rows = firstRows(upload, separator, declared);
        if (rows.isEmpty()) {
            // If the first row could not be read, this says why.
            new CsvRows(upload, separator).next();
            throw new InvalidTableException(
                    List.of("The file is empty. It needs a header row that names the columns."));
        }
        int header = 0;
        while (header < rows.size() && !names(rows.get(header), primaryKey)) {
            header++;
        }
        header %= rows.size();
        return new CsvLayout(separator, rows.subList(header, rows.size()), header);
    }

    /** The first row of several cells, unless it is a title: it lacks the key, or a gap and wider rows follow it. */
    private static int findHeader(List<Row> rows, @Nullable String primaryKey) {
        for (int i = 0; i < rows.size(); i++) {
            if (rows.get(i).filled() > 1 && names(rows.get(i), primaryKey)) {
                return i;
            }
        }
        int header = 0;
        while (header < rows.size() && rows.get(header).filled() < 2) {
            header++;
        }
        long widest = 0;
        for (int i = header; i < rows.size(); i++) {
            if (i > header && rows.get(i).afterGap()) {
                boolean wider = i + 1 < rows.size()
                        && rows.get(i).filled() > widest
                        && rows.get(i + 1).cells().size() > widest;
                return wider ? i : header;
            }
            widest = Math.max(widest, rows.get(i).width());
        }
        return header;
    }

    private static boolean names(Row row, @Nullable String column) {
        return row.cells().stream().anyMatch(cell -> cell.equalsIgnoreCase(column));
    }

    private boolean hasColumns() {
        return !sample.isEmpty()
                && (titles == 0 || fittingRows() > 1 && 2 * fittingRows() > sample.size() && titles <= MAX_TITLES);
    }

    private long fittingRows() {
        int width = header().width();
        return sample.stream()
                .filter(row -> row.cells().size() >= width && row.width() <= width)
                .count();
    }

    private boolean isAsGoodAs(CsvLayout other) {
        return fittingRows() == other.fittingRows() && titles == other.titles;
    }

    private boolean headerStandsApart() {
        return sample.size() > 2 && sample.get(1).afterGap() && !sample.get(2).afterGap();
    }

    /** A row that cannot be read ends the sample. If the separator is the right one, the full reading reports it. */
    private static List<Row> firstRows(byte[] upload, char separator, boolean declared) {
        CsvRows rows = new CsvRows(upload, separator);
        List<Row> first = new ArrayList<>();
        try {
            if (declared) {
                rows.next();
            }
            for (Row row = rows.next(); row != null && first.size() < SAMPLE_ROWS; row = rows.next()) {
                first.add(row);
            }
        } catch (InvalidTableException unreadable) {
            return first;
        }
        return first;
    }

    private static String start(byte[] upload) {
        try (Reader text = CsvRows.text(upload)) {
            char[] start = new char[256];
            return new String(start, 0, Math.max(0, text.read(start)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package dev.millrace.rules.table;

import java.util.Optional;

/**
 * Where the table of a CSV text begins, for a reader that streams the rest itself.
 *
 * @param headerLine counted from 1
 * @param titles how many rows before it are neither empty nor a {@code sep=} line
 */
public record CsvStart(char separator, long headerLine, int titles) {
    /** Empty if the first lines leave it open. */
    public static Optional<CsvStart> of(byte[] firstLines) {
        try {
            CsvLayout layout = CsvLayout.of(firstLines, null);
            return Optional.of(new CsvStart(layout.separator(), layout.header().line(), layout.titles()));
        } catch (InvalidTableException unclear) {
            return Optional.empty();
        }
    }
}

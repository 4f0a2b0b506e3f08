package dev.millrace.grok.filter;

import java.util.ArrayList;
import java.util.List;

/** Splits one record of separated values. A doubled quote is a literal one, and an unclosed quote runs to the end. */
public record CsvLine(char separator, char quote) {
    private static final int USUAL_CELLS = 32;

    /** The first {@code limit} cells. */
    public List<String> split(String line, int limit) {
        List<String> cells = new ArrayList<>(Math.min(limit, USUAL_CELLS));
        int at = 0;
        while (at <= line.length() && cells.size() < limit) {
            StringBuilder quoted = null;
            if (at < line.length() && line.charAt(at) == quote) {
                int close = line.indexOf(quote, at + 1);
                if (close >= 0 && (close + 1 == line.length() || line.charAt(close + 1) == separator)) {
                    cells.add(line.substring(at + 1, close));
                    at = close + 2;
                    continue;
                }
                quoted = new StringBuilder();
                at = readQuoted(line, at + 1, quoted);
            }
            int next = line.indexOf(separator, at);
            int end = next < 0 ? line.length() : next;
            cells.add(
                    quoted == null
                            ? line.substring(at, end)
                            : quoted.append(line, at, end).toString());
            at = end + 1;
        }
        return cells;
    }

    private int readQuoted(String line, int from, StringBuilder cell) {
        int at = from;
        for (int close = line.indexOf(quote, at); close >= 0; close = line.indexOf(quote, at)) {
            cell.append(line, at, close);
            if (close + 1 == line.length() || line.charAt(close + 1) != quote) {
                return close + 1;
            }
            cell.append(quote);
            at = close + 2;
        }
        cell.append(line, at, line.length());
        return line.length();
    }
}

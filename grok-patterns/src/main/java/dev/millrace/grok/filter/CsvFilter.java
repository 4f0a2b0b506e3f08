package dev.millrace.grok.filter;

import dev.millrace.grok.value.Members;
import dev.millrace.grok.value.Tree;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names the cells of one CSV record. */
record CsvFilter(List<String> headers, CsvLine format) implements TextFilter {
    static Filter of(Call call) {
        Arguments arguments = new Arguments(call, "(headers[, separator[, quote]])");
        arguments.requireCount(1, 3);
        List<String> headers = Arrays.stream(arguments.text(0, "").split(","))
                .map(String::trim)
                .toList();
        if (headers.stream().allMatch(String::isEmpty)) {
            throw arguments.fault("the headers must name at least one column");
        }
        String written = arguments.text(1, ",");
        String separator = written.equals("tab") || written.equals("\\t") ? "\t" : written;
        String quote = arguments.text(2, "\"");
        if (separator.length() != 1 || quote.length() != 1 || separator.equals(quote)) {
            throw arguments.fault("the separator and the quote must be two different single characters");
        }
        return new CsvFilter(headers, new CsvLine(separator.charAt(0), quote.charAt(0)));
    }

    @Override
    public @Nullable Object applyToText(String text) {
        List<String> cells = format.split(text, headers.size());
        Tree record = new Tree();
        for (int i = 0; i < cells.size(); i++) {
            if (!cells.get(i).isEmpty() && !headers.get(i).isEmpty()) {
                Members.add(record, headers.get(i), Scalars.doubleOrText(cells.get(i)));
            }
        }
        return record.isEmpty() ? null : record;
    }
}

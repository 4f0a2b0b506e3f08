package dev.millrace.connectors.opensearch.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Values;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.Texts;
import dev.millrace.rules.limits.EventLimits;
import dev.millrace.rules.limits.SearchableVisitor;
import dev.millrace.rules.query.Addresses;
import dev.millrace.rules.query.Field;
import dev.millrace.rules.query.Field.Reserved;
import dev.millrace.rules.query.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the {@link Terms} of a log as a JSON array, building each in the same buffer. */
final class TermWriter implements SearchableVisitor {
    private static final Reserved[] SINGLE_VALUED = {
        Reserved.STATUS, Reserved.SOURCE, Reserved.SERVICE, Reserved.HOST, Reserved.TRACE_ID, Reserved.SPAN_ID
    };

    /** No text of this length is over the limit: a char takes three bytes at most. */
    private static final int ALWAYS_FITS = Terms.MAX_BYTES / 3;

    /** Ends a term that was cut, so that it equals no shorter value. */
    private static final char CUT = '\uFFFF';

    private final StringBuilder term = new StringBuilder();
    private final FacetWriter facets;
    private @Nullable JsonGenerator out;

    /** Gathers the terms of a value that is to be kept among the common ones. */
    private @Nullable List<String> toKeep;

    /** @param facets is offered each attribute value, which saves a second walk over the log */
    TermWriter(FacetWriter facets) {
        this.facets = facets;
    }

    void write(Event event, EventLimits limits, JsonGenerator out) throws IOException {
        this.out = out;
        out.writeStartArray();
        for (Reserved field : SINGLE_VALUED) {
            String value = field.valueIn(event);
            if (value != null) {
                restart(0).append(field.key());
                writeText(Words.fold(value));
            }
        }
        limits.forEachSearchable(event, this);
        out.writeEndArray();
    }

    @Override
    public void attribute(String path, Object value) {
        facets.offer(path, value);
        SerializedString[] common = CommonTerms.find(path, value);
        if (common != null) {
            writeEncoded(common);
        } else if (CommonTerms.wants(value)) {
            List<String> terms = new ArrayList<>();
            toKeep = terms;
            writeAttribute(path, value);
            toKeep = null;
            CommonTerms.keep(path, value, terms);
        } else {
            writeAttribute(path, value);
        }
    }

    private void writeEncoded(SerializedString[] terms) {
        try {
            for (SerializedString encoded : terms) {
                Objects.requireNonNull(out).writeString(encoded);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void writeAttribute(String path, Object value) {
        int name = Terms.appendKey(restart(0).append(Terms.ATTRIBUTE), path).length();
        if (value instanceof String text) {
            writeText(text);
            return;
        }
        term.append(Terms.TEXT);
        if (value instanceof Long integer) {
            term.append(integer.longValue());
        } else {
            term.append(Values.text(value));
        }
        flush();
        writeNumber(name, Values.number(value), Terms.END_OF_NUMBER);
    }

    /** A key may hold escaped colons, so whatever follows any colon can be the value that a query compares. */
    @Override
    public void tag(String tag) {
        String folded = Words.fold(tag);
        restart(0).append(Reserved.TAGS.key()).append(Terms.TEXT).append(folded);
        flush();
        for (int colon = folded.indexOf(':'); colon >= 0; colon = folded.indexOf(':', colon + 1)) {
            String value = folded.substring(colon + 1);
            if (!Double.isNaN(Values.number(value)) || Addresses.parse(value) != null) {
                restart(0).append(Terms.name(new Field.Tag(folded.substring(0, colon))));
                writeSortable(term.length(), value);
            }
        }
    }

    /** Every term of a text, whose name is in the buffer. */
    private void writeText(String text) {
        int name = term.length();
        term.append(Terms.TEXT).append(text);
        flush();
        writeSortable(name, text);
    }

    private void writeSortable(int name, String text) {
        writeNumber(name, Values.number(text), Terms.END_OF_NUMERIC_STRING);
        byte[] address = Addresses.parse(text);
        if (address != null) {
            Terms.appendSortable(restart(name).append(Terms.ADDRESS), address);
            flush();
        }
    }

    private void writeNumber(int name, double number, char end) {
        if (!Double.isNaN(number)) {
            Terms.appendSortable(restart(name).append(Terms.NUMBER), number).append(end);
            flush();
        }
    }

    private StringBuilder restart(int length) {
        term.setLength(length);
        return term;
    }

    private void flush() {
        String text = term.length() > ALWAYS_FITS ? fitted(term.toString()) : term.toString();
        if (toKeep != null) {
            toKeep.add(text);
        }
        try {
            JsonWriter.writeText(text, Objects.requireNonNull(out));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The start of an oversize value still shows that it is there, and answers prefix searches. */
    private static String fitted(String term) {
        // Half a surrogate pair is one byte to Java, and three to Lucene.
        int bytes = term.replaceAll("\\p{Cs}", String.valueOf(CUT)).getBytes(UTF_8).length;
        return bytes <= Terms.MAX_BYTES ? term : Texts.cut(term, ALWAYS_FITS - 1) + CUT;
    }
}

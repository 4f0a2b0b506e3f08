package dev.millrace.connectors.duckdb;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.duckdb.DuckDBStruct;
import org.duckdb.JsonNode;
import org.jspecify.annotations.Nullable;

/** Writes the rows of a result as JSON objects. */
final class RowWriter {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd'T'HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 3, 9, true)
            .appendLiteral('Z')
            .toFormatter(Locale.ROOT);

    private final List<String> names;
    private final int maxBytes;
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    RowWriter(List<String> names, int maxBytes) {
        this.maxBytes = maxBytes;
        this.names = names;
    }

    byte[] write(ResultSet row) throws SQLException, IOException {
        bytes.reset();
        try (JsonGenerator out = JSON.createGenerator(bytes)) {
            out.writeStartObject();
            for (int column = 0; column < names.size(); column++) {
                out.writeFieldName(names.get(column));
                write(row.getObject(column + 1), out);
            }
            out.writeEndObject();
        } catch (RuntimeException e) {
            throw new SQLException("A value of the result cannot be read; cast it to VARCHAR: " + e.getMessage(), e);
        } catch (JsonProcessingException e) {
            throw new SQLException("A value of the result cannot be written as JSON: " + e.getOriginalMessage(), e);
        }
        if (bytes.size() > maxBytes) {
            throw new SQLException("A row of the result is over the limit of " + (maxBytes >> 20) + " MB");
        }
        return bytes.toByteArray();
    }

    private static void write(@Nullable Object value, JsonGenerator out) throws SQLException, IOException {
        if (value instanceof Array list) {
            out.writeStartArray();
            for (Object element : (Object[]) list.getArray()) {
                write(element, out);
            }
            out.writeEndArray();
        } else if (value instanceof DuckDBStruct struct) {
            write(struct.getMap(), out);
        } else if (value instanceof Map<?, ?> map) {
            out.writeStartObject();
            for (Map.Entry<?, ?> member : map.entrySet()) {
                out.writeFieldName(text(member.getKey()));
                write(member.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof JsonNode json) {
            copy(json.toString(), out);
        } else if (value instanceof Blob blob) {
            out.writeBinary(blob.getBytes(1, (int) blob.length()));
        } else if (value instanceof BigDecimal decimal) {
            out.writeNumber(decimal.toPlainString());
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            out.writeObject(value);
        } else {
            out.writeString(text(value));
        }
    }

    private static String text(Object value) {
        if (value instanceof OffsetDateTime time) {
            return TIME.format(time.withOffsetSameInstant(ZoneOffset.UTC));
        }
        if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        return value instanceof Timestamp time ? TIME.format(time.toLocalDateTime()) : value.toString();
    }

    /** DuckDB's JSON may hold what others' does not, such as NaN, so it is read rather than passed on. */
    private static void copy(String json, JsonGenerator out) throws IOException {
        try (JsonParser in = JSON.createParser(json)) {
            for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                if (token.isNumeric() && !in.isNaN()) {
                    out.writeNumber(in.getText());
                } else {
                    out.copyCurrentEvent(in);
                }
            }
        }
    }
}

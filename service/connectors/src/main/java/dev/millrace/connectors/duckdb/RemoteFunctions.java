package dev.millrace.connectors.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunction;
import org.duckdb.DuckDBWritableVector;

/**
 * The function through which DuckDB has the service work on texts, so that SQL need not repeat the service's logic. Its
 * arguments are the number of one of the service's functions and a text. Each distinct text of a vector is sent once.
 */
record RemoteFunctions(Wire wire) implements DuckDBScalarFunction {
    /** Bounds the heap that a vector of large texts takes. */
    private static final int CHARACTERS_PER_CALL = 4 << 20;

    private static final int NO_TEXT = -1;

    @Override
    @SuppressWarnings("NullAway") // A null text is SQL's NULL.
    public void apply(DuckDBDataChunkReader arguments, DuckDBWritableVector output) throws IOException {
        int[] placeOfRow = new int[(int) arguments.rowCount()];
        int function = arguments.vector(0).getInt(0);
        DuckDBReadableVector texts = arguments.vector(1);
        List<byte[]> answers = new ArrayList<>();
        List<String> unsent = new ArrayList<>();
        Map<String, Integer> places = new HashMap<>();
        long characters = 0;
        for (int row = 0; row < placeOfRow.length; row++) {
            String text = texts.getString(row);
            int next = answers.size() + unsent.size();
            placeOfRow[row] = text == null ? NO_TEXT : places.computeIfAbsent(text, any -> next);
            if (placeOfRow[row] == next) {
                unsent.add(text);
                characters += text.length();
            }
            if (!unsent.isEmpty() && (characters > CHARACTERS_PER_CALL || row == placeOfRow.length - 1)) {
                call(function, unsent, answers);
                unsent.clear();
                places.clear();
                characters = 0;
            }
        }
        byte[][] results = new byte[placeOfRow.length][];
        Arrays.setAll(results, row -> placeOfRow[row] == NO_TEXT ? null : answers.get(placeOfRow[row]));
        output.setStringUtf8Batch(0, results);
    }

    @SuppressWarnings("NullAway") // A null text is SQL's NULL.
    private void call(int function, List<String> texts, List<byte[]> answers) throws IOException {
        synchronized (wire) {
            wire.out.write(Wire.CALL);
            wire.out.writeInt(function);
            wire.out.writeInt(texts.size());
            for (String text : texts) {
                wire.writeBytes(text.getBytes(UTF_8));
            }
            wire.out.flush();
            for (int i = 0; i < texts.size(); i++) {
                answers.add(wire.readBytes());
            }
        }
    }
}

package dev.millrace.connectors.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.grok.value.Latin1;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The pipes between the service and a {@link Worker}. One side speaks at a time, in messages that start with a tag. */
final class Wire {
    /** From the service: a new, empty database, with its settings as names and values in turn. */
    static final int OPEN = 'O';

    /** From the service: the next table's estimated size, and its columns' types. */
    static final int TABLE = 'T';

    /** From the service: a statement, whose columns are wanted but which is not run. */
    static final int BIND = 'B';

    /** From the service: a statement, its parameters, the names to give its columns, and the most bytes of a row. */
    static final int QUERY = 'Q';

    /** From the service: drop the database. */
    static final int CLOSE = 'C';

    /** From the service: keep the database, and number its tables from 0 again. */
    static final int FORGET_TABLES = 'G';

    /** From the worker: a row, as a JSON object. */
    static final int ROW = 'R';

    /** From the worker: a scan wants rows. A page comes after its length, with each row after its number of copies. */
    static final int FETCH = 'F';

    /** From the worker: the number of a function, and texts. A text or a null comes back for each. */
    static final int CALL = 'A';

    /** From the worker: the end of a command, with texts. */
    static final int DONE = 'D';

    /** From the worker: the end of a command, with DuckDB's message. */
    static final int ERROR = 'E';

    /** The worker's exit status when it is out of memory; the JVM uses the same for its heap. */
    static final int OUT_OF_MEMORY = 3;

    /** In place of a text's length. */
    static final int NULL = -1;

    private static final int BUFFER = 64 * 1024;

    final DataInputStream in;
    final DataOutputStream out;

    Wire(InputStream in, OutputStream out) {
        this.in = new DataInputStream(new BufferedInputStream(in, BUFFER));
        this.out = new DataOutputStream(new BufferedOutputStream(out, BUFFER));
    }

    /** Half a surrogate pair becomes U+FFFD, as it does in an index's typed fields. */
    static byte[] utf8(String text) {
        boolean mayBeBroken = !Latin1.holds(text) && text.chars().anyMatch(unit -> Character.isSurrogate((char) unit));
        return (mayBeBroken ? text.replaceAll("\\p{Cs}", "\uFFFD") : text).getBytes(UTF_8);
    }

    void writeBytes(byte @Nullable [] bytes) throws IOException {
        out.writeInt(bytes == null ? NULL : bytes.length);
        if (bytes != null) {
            out.write(bytes);
        }
    }

    byte @Nullable [] readBytes() throws IOException {
        int length = in.readInt();
        if (length < 0) {
            return null;
        }
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return bytes;
    }

    void writeText(String text) throws IOException {
        writeBytes(text.getBytes(UTF_8));
    }

    String readText() throws IOException {
        return new String(Objects.requireNonNull(readBytes()), UTF_8);
    }

    void writeTexts(List<String> texts) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            writeText(text);
        }
    }

    List<String> readTexts() throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(readText());
        }
        return texts;
    }
}

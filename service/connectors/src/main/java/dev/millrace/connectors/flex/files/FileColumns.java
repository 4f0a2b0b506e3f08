package dev.millrace.connectors.flex.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;
import dev.millrace.connectors.duckdb.TableFeed;
import dev.millrace.logs.FacetField;
import dev.millrace.rules.query.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The columns of a Flex file. Those that start with an underscore only serve Millrace's own queries and writes. */
public final class FileColumns {
    /** A JSON array of the attributes that free text is looked for in, so that such a search need not read them all. */
    public static final String TEXTS = "_texts";

    /** See {@link #traceHash}. */
    public static final String TRACE_HASH = "_trace_hash";

    /** Whether no key has a dot and no list holds an object, so that a JSON path finds all the values of an attribute. */
    public static final String PLAIN_PATHS = "_plain_paths";

    /**
     * A JSON object. Where a facet's column cannot tell the whole truth, because there are several values or one of another
     * type, it has the text of a JSON array of the values as they are, under the column's name.
     */
    public static final String FACET_VALUES = "_facet_values";

    public static final String VERSION = "_version";

    private static final Pattern PLAIN_PATH = Pattern.compile("[a-z0-9]+([._][a-z0-9]+)*");
    private static final int LONGEST_PATH = 80;

    /** @param template the column's SQL, with {@code %s} for what is fed */
    record Column(String name, TableFeed.Type fedAs, String template) {
        static Column text(String name) {
            return new Column(name, TableFeed.Type.VARCHAR, "%s");
        }

        static Column number(String name, String template) {
            return new Column(name, TableFeed.Type.BIGINT, template);
        }

        static Column list(String name) {
            return new Column(name, TableFeed.Type.VARCHAR, "%s::JSON::VARCHAR[]");
        }
    }

    /** In the order in which {@link LogRows} writes them. The facets follow. */
    private static final List<Column> FIXED = List.of(
            Column.text("id"),
            Column.number("timestamp", "make_timestamp(%s * 1000)"),
            Column.number("received_at", "make_timestamp(%s * 1000)"),
            Column.text("status"),
            Column.text("service"),
            Column.text("source"),
            Column.text("host"),
            Column.text("trace_id"),
            Column.text("span_id"),
            Column.text("message"),
            Column.list("tags"),
            Column.list("flags"),
            Column.text("attributes"),
            Column.number("rules_version", "%s"),
            Column.number(VERSION, "%s"),
            Column.number(TRACE_HASH, "%s::INTEGER"),
            Column.number(PLAIN_PATHS, "%s::BOOLEAN"),
            Column.text(TEXTS));

    private FileColumns() {}

    static List<Column> with(List<FacetField> facets) {
        List<Column> columns = new ArrayList<>(FIXED);
        facets.forEach(facet -> columns.add(new Column(nameOf(facet), TableFeed.Type.VARCHAR, "%s::" + typeOf(facet))));
        columns.add(Column.text(FACET_VALUES));
        return columns;
    }

    /** A name that every SQL engine takes as it is, such as {@code facet_http__status_code_integer}. */
    public static String nameOf(FacetField facet) {
        String path = facet.path();
        String name = path.length() <= LONGEST_PATH && PLAIN_PATH.matcher(path).matches()
                ? path.replace(".", "__")
                : Ascii.truncate(Ascii.toLowerCase(path).replaceAll("[^a-z0-9]", "_"), LONGEST_PATH, "") + "___"
                        + Hashing.farmHashFingerprint64().hashString(path, UTF_8);
        return "facet_" + name + "_" + facet.type().label();
    }

    public static String typeOf(FacetField facet) {
        return switch (facet.type()) {
            case STRING -> "VARCHAR";
            case INTEGER -> "BIGINT";
            case DOUBLE -> "DOUBLE";
        };
    }

    /** Ids are random and so hardly compress. A search for one reads these four bytes of each log in place of 32. */
    public static int traceHash(String traceId) {
        return Hashing.murmur3_32_fixed()
                .hashUnencodedChars(Words.fold(traceId))
                .asInt();
    }
}

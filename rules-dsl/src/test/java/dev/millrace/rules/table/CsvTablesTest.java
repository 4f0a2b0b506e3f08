package dev.millrace.rules.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTablesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,team,cost\n7,Café,\"1,5\"\n8,Web,\n",
                "\uFEFFid,team,cost\r\n7,Café,\"1,5\"\r\n8,Web,",
                "id;team;cost\r7;Café;1,5\r8;Web;\r",
                "id\tteam\tcost\n7\tCafé\t1,5\n8\tWeb\t\n",
                "sep=:\nid:team:cost\n7:Café:1,5\n8:Web:\n",
                "Teams, by id;;\n;;\nid;team;cost\n7;Café;1,5\n;;\n8;Web;\n\n",
                "Teams\nExported,2027-01-02\n\nid,team,cost\n7,Café,\"1,5\"\n8,Web,\n",
                ", id ,team,cost,\n, 7\u00A0, Café , \"1,5\" ,\n,8,Web,,\n"
            })
    void readsWhatSpreadsheetsSave(String csv) {
        ReferenceTable table = read(csv, null);
        assertThat(table.columns()).containsExactly("id", "team", "cost");
        assertThat(table.size()).isEqualTo(2);
        assertThat(table.row("7")).hasToString("{\"id\":\"7\",\"team\":\"Café\",\"cost\":\"1,5\"}");
        assertThat(table.row("8")).hasToString("{\"id\":\"8\",\"team\":\"Web\"}");
        assertThat(table.row("9")).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void readsUtf16(String charset) {
        byte[] upload = "\uFEFFid\tteam\r\né\t東\r\n".getBytes(Charset.forName(charset));
        assertThat(CsvTables.read(upload, null).row("é").get("team")).isEqualTo("東");
    }

    @Test
    void aNamedKeyFindsItsColumnAndTheHeader() {
        ReferenceTable table = read("Exported,today\nteam,Id\nWeb,8\n", "id");
        assertThat(table.primaryKey()).isEqualTo("Id");
        assertThat(table.row("8")).hasToString("{\"team\":\"Web\",\"Id\":\"8\"}");
    }

    @Test
    void readsASingleColumn() {
        assertThat(read("host\na\nb;c\nd\n", null).row("b;c")).hasToString("{\"host\":\"b;c\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            id,a/1,"x/y"/1,z      |     | Line 4: the primary key '1' is also on an earlier line.
            id;a/1;x/2/3;y;z      |     | Line 3: the row has 1 cell, but the header on line 1 has 2./Line 4: the row has 3 cells
            id;a/1;x//2;y;z       |     | Line 4: the row has 3 cells
            id,a/,x               |     | Line 2: the primary key 'id' is empty.
            id,a,a/1,2,3          |     | Line 1: two columns are named 'a'.
            id,,a/1,2,3           |     | Line 2: column 2 has a value, but no name
            id,a/1,"x/2,y         |     | Line 2: a quoted cell is not closed
            id,a;b/1,2;3          |     | Line 1: both ',' and ';' could be the separator.
            By,Ann//id,a/1,2      |     | Line 1: this could be a title or the header
            host,a/1,2            | hots | Line 1: no column is named 'hots'. Did you mean 'host'?
            /,,/                  |     | The file is empty.
            """)
    void namesTheLineAndTheCause(String lines, String key, String message) {
        assertThatThrownBy(() -> read(lines.replace('/', '\n'), key))
                .isInstanceOf(InvalidTableException.class)
                .hasMessageStartingWith(message.replace('/', '\n'));
    }

    @Test
    void refusesAnotherEncodingAndAnEndlessRow() {
        assertThatThrownBy(() -> CsvTables.read("id,a\n1,x\n2,é\n".getBytes(Charset.forName("windows-1252")), null))
                .hasMessageStartingWith("Line 3: this is not UTF-8 text.");
        assertThatThrownBy(() -> read("id,a\n" + ",".repeat(2_000_000), null))
                .hasMessageStartingWith("Line 2: the row is longer than 1 MB");
    }

    @Test
    void holdsAMillionRowsAndNoMore() {
        StringBuilder csv = new StringBuilder("id\n");
        for (int i = 0; i <= ReferenceTable.MAX_ROWS; i++) {
            csv.append(i).append('\n');
        }
        assertThatThrownBy(() -> read(csv.toString(), null))
                .hasMessage("Line 1000002: a table can have at most 1,000,000 rows.");
    }

    @Test
    void findsEveryRowOfAGrownTable() {
        ReferenceTable.Builder builder = ReferenceTable.builder(List.of("square", "n"), "n");
        for (int n = 0; n < 5_000; n++) {
            builder.add(List.of(String.valueOf(n * n), String.valueOf(n)));
        }
        ReferenceTable table = builder.build();
        for (int n = 0; n < 5_000; n++) {
            assertThat(table.row(String.valueOf(n)).get("square")).isEqualTo(String.valueOf(n * n));
        }
    }

    private static ReferenceTable read(String csv, String primaryKey) {
        return CsvTables.read(csv.getBytes(UTF_8), primaryKey);
    }
}

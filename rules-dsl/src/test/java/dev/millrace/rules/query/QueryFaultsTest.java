package dev.millrace.rules.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryFaultsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            @a:               | 4  | expected a value after '@a:', but the query ends
            a OR OR b         | 6  | expected a search term after 'OR', but found 'OR'
            AND a             | 1  | expected a search term, but found 'AND'
            (a b              | 5  | expected ')', but the query ends
            a) b              | 2  | this ')' closes nothing; write \\) to search for it
            a "b c            | 3  | this quote is never closed
            a\\               | 2  | expected a character after the backslash
            @n:[1 5]          | 7  | expected TO, as in [1 TO 5], but found '5'
            @n:[1 TO 5        | 11 | expected ']' or '}' to end the range, but the query ends
            a >5              | 3  | expected an attribute or a tag to compare, as in @duration:>5; put text in quotes
            @:x               | 3  | expected the name of a field, as in @http.method:GET
            CIDR(@ip)         | 9  | expected ',' and a block, as in CIDR(@ip, 10.0.0.0/8), but found ')'
            CIDR(@ip, ::/129) | 11 | expected a block such as 10.0.0.0/8 or fd00::/8, but found '::/129'
            """)
    void saysWhereAndWhatWasExpected(String query, int position, String problem) {
        assertThatThrownBy(() -> Query.parse(query))
                .hasMessage("At position " + position + ": " + problem)
                .isInstanceOfSatisfying(
                        QueryException.class, e -> assertThat(e.position()).isEqualTo(position));
    }

    @Test
    void refusesWhatIsTooLongOrTooDeep() {
        assertThatThrownBy(() -> Query.parse("(".repeat(30_000)))
                .hasMessage("At position 33: parentheses are nested more than 32 deep");
        assertThatThrownBy(() -> Query.parse("a ".repeat(1_000_000)))
                .hasMessage("At position 32769: the query is longer than 32768 characters");
        assertThatThrownBy(() -> Query.parse("@a:" + "x?".repeat(300)))
                .hasMessage("At position 4: a term with wildcards is longer than 512 characters");
    }

    @Test
    void longChainsDoNotRecurse() {
        Event event = new Event(0, new Tree().put("a", "x"));

        assertThat(Query.parse("-".repeat(30_000) + "@a:x").toCondition().test(event))
                .isTrue();
        assertThat(Query.parse("@a:(" + "y OR ".repeat(6_000) + "x)")
                        .toCondition()
                        .test(event))
                .isTrue();
    }

    @Test
    void anyTextIsAQueryOrALocatedFault() {
        String[] pieces =
                "a|@b|:|*|?|(|)|[|]|{|\"|\\| | |-|AND| OR | TO |>|=|&|CIDR(|,|1|::1|😀|\uD800|_exists_:".split("\\|");
        Event event = new Event(0, new Tree().put("b", "a1"));
        Random random = new Random(1);
        for (int round = 0; round < 10_000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(9), 0, pieces.length).forEach(piece -> text.append(pieces[piece]));
            try {
                Query.parse(text.toString()).toCondition().test(event);
            } catch (QueryException e) {
                assertThat(e.position()).as("%s", text).isBetween(1, text.length() + 1);
            }
        }
    }
}

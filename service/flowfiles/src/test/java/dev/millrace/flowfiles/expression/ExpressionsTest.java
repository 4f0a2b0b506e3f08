package dev.millrace.flowfiles.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionsTest {
    private static Event event() {
        Event event = new Event(0, JsonReader.readObject("""
                {"status": 404, "ratio": 0.1, "path": "/api/v1/users", "a-b": 7, "ip": "10.1.2.3", "re": "/api.*",
                 "list": ["x", 2, "z"], "map": {"k": [1, 2], "n": 1}, "at": "2027-03-04T05:06:07", "said": "a\\"b"}"""));
        event.addTag("slow");
        event.metadata().put("s3", new Tree().put("key", "k1"));
        return event;
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            1 + 2 * 3 - -4 -> 11
            7 / 2 -> 3.5
            4 / 2 -> 2.0
            /status % 100 -> 4
            9223372036854775807 + 1 -> 9223372036854775808
            "a" + "b" -> "ab"
            /status >= 400 and /status < 500 -> true
            true or false and false -> false
            not (/status == 404) -> false
            /status == 404.0 -> true
            /ratio == 0.1 -> true
            /status == "404" -> false
            /missing == null -> true
            /status in {200, 404.0, -1} -> true
            /missing not in {"a"} -> true
            /status + 1 in {405} == true -> true
            /status typeof integer and /map typeof map and /list typeof array -> true
            /ratio typeof string -> false
            /path =~ "/api/v\\d/.*$" -> true
            /path =~ "api" -> false
            /path !~ "api" -> true
            /path =~ /re -> true
            /missing !~ "x" -> false
            "/a-b" + /list/1 -> 9
            /path == \"""/api/v1/users\""" -> true
            /said == \"""a"b\""" -> true
            /eventType == "LOG" and getEventType() == "LOG" -> true
            length(/path) + length(/list) + length(/map) -> 18
            length(/missing) -> null
            contains(/path, "v1") and startsWith(/path, "/api") and contains(/list, 2) -> true
            contains(/missing, "v1") -> false
            hasTags("slow") and not hasTags("slow", "big") -> true
            getMetadata("s3/key") -> "k1"
            cidrContains(/ip, "2001:db8::/32", "10.0.0.0/8") -> true
            cidrContains(/ip, "10.2.0.0/16") -> false
            join(/list) -> "x,2,z"
            join("-", /map) -> {"k":"1-2","n":1}
            subList(/list, 1, -1) -> [2,"z"]
            substringAfterLast(/path, "/") + substringBefore(/ip, ".") -> "users10"
            substringBeforeLast(/ip, ".") + substringAfter(/ip, "#") -> "10.1.210.1.2.3"
            formatDateTime(/at, "dd MMM HH:mm", "Asia/Tokyo", "+01:00") -> "04 Mar 13:06"
            substringBefore(/ip, /missing) + substringAfterLast(/ip, "") -> "10.1.2.310.1.2.3"
            substringAfter(/missing, ".") -> null
            formatDateTime(86400000, "yyyy-MM-dd") -> "1970-01-02"
            now() > 1700000000000 and length(generateUuid()) == 36 -> true
            startsWith(toJsonString(), \"""{"status":404\""") -> true
            """)
    void givesTheValue(String expression, String json) {
        assertThat(JsonWriter.toText(Expression.compile(expression).attempt(event())))
                .isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            /missing > 3 -> false
            /missing <= 3 -> false
            /path >= 3 -> false
            /list < /map -> false
            "a" < "b" -> false
            not (/missing > 3) -> true
            not (/path <= 3) -> true
            (/missing > 3) == false -> true
            /status == 404 or /missing >= 500 -> true
            /missing >= 500 or /status == 404 -> true
            /missing == null or /missing > 3 -> true
            length(/missing) > 2 or true -> true
            getMetadata("none") < 2 or true -> true
            /status =~ "4.*" -> false
            /status !~ "5.*" -> false
            not (/status =~ "4.*") -> true
            /list =~ "x" or true -> true
            /path =~ /missing or true -> true
            /path !~ /status -> false
            /path !~ "(" + "" -> false
            not /missing -> false
            not /path -> false
            not (not /missing) -> true
            not /missing or true -> true
            not /status == 1 -> false
            true or /missing -> false
            /path and true -> false
            not (true and /missing) -> true
            /missing or false or true -> true
            /list in {"x"} or /map not in {1} -> true
            /missing typeof string or true -> true
            contains(/missing, "a") or startsWith(/path, /missing) or cidrContains(/missing, "::/0") -> false
            """)
    void anOperatorThatGivesTrueOrFalseIsFalseForAMissingOrWronglyTypedOperand(String expression, boolean result) {
        assertThat(Expression.compile(expression).attempt(event())).isEqualTo(result);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/missing + 1",
                "/path * 2",
                "-/missing",
                "1 / 0",
                "1.5 % 2",
                "length(/status)",
                "contains(/status, \"4\")",
                "startsWith(/list, \"x\")",
                "substringAfter(/status, \"4\")",
                "cidrContains(/path, \"10.0.0.0/8\")",
                "contains(/status, /missing)",
                "substringBefore(/missing, /status)",
                "join(/missing)",
                "formatDateTime(/missing, \"yyyy\")"
            })
    void aSumOrAFunctionThatFailsFailsTheWholeExpression(String part) {
        for (String shape : List.of("%s", "true or %s == 1", "%s == 1 or true", "not (%s > 1)", "/path !~ (%s)")) {
            Expression expression = Expression.compile(shape.formatted(part));

            assertThat(expression.attempt(event())).as(shape).isInstanceOf(Expression.Failure.class);
            assertThat(expression.asCondition().test(event())).as(shape).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            true or SLOW -> true
            SLOW or true -> true
            not (SLOW) or SLOW or true -> true
            not (false and SLOW) -> true
            not (SLOW and false) -> true
            SLOW or false -> undecided
            true and SLOW -> undecided
            not (SLOW) -> undecided
            """)
    void aRegexThatUsesUpItsBudgetMattersOnlyIfTheResultDependsOnIt(String shape, String result) {
        Event event = new Event(0, new Tree().put("line", ",".repeat(200)));
        Expression expression = Expression.compile(shape.replace("SLOW", "/line =~ \"(?>(,+)+done)\""));

        assertThat(expression.attempt(event)).isEqualTo(result.equals("true") ? true : Expression.UNDECIDED);
    }

    @Test
    void anEventsOwnEventTypeKeyComesFirst() {
        Event event = new Event(0, new Tree().put("eventType", "click"));
        assertThat(Expression.compile("/eventType").attempt(event)).isEqualTo("click");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            /a = 1 -> column 4: write == to compare
            /a == 1 AND /b -> column 9: unknown word 'AND'. Did you mean 'and'?
            lenght(/a) -> column 1: unknown function 'lenght'. Did you mean 'length'?
            /a typeof strng -> column 11: unknown type 'strng'. Did you mean 'string'?
            /user-id == 1 -> column 7: unknown word 'id'. A key with a hyphen goes in quotes, as "/a-b".
            /a == -> column 6: expected a value, but the expression ends.
            /a /b -> column 4: expected an operator, but found '/b'.
            (/a -> column 4: expected ')', but the expression ends.
            contains(/a) -> column 1: contains takes 2 arguments
            cidrContains(/a, "10/8") -> column 18: '10/8' is not a block of addresses, such as 10.0.0.0/8
            """)
    void aFaultHasItsColumn(String expression, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Expression.compile(expression))
                .withMessage(message);
    }

    @Test
    void longChainsRunAndDeepNestingIsRefused() {
        assertThat(Expression.compile("1" + "+1".repeat(9_999)).attempt(event()))
                .isEqualTo(10_000L);
        assertThat(Expression.compile("not ".repeat(8_000) + "true").attempt(event()))
                .isEqualTo(true);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Expression.compile("(".repeat(10_000)))
                .withMessageContaining("nested more than 32");
    }

    @Test
    void anyTokensEitherAreRefusedWithAColumnOrEvaluateWithoutThrowing() {
        String[] values = "/status /path /list /map /no 0 2.5 \"x\" \"(\" null true length(/re) join(/map)".split(" ");
        String[] others = "+ - * / % < >= == != =~ and or not ( ) , in {1,\"x\"} typeof map contains( \" $".split(" ");
        Random random = new Random(9);
        int accepted = 0;
        for (int round = 0; round < 5_000; round++) {
            StringBuilder text = new StringBuilder();
            for (int i = 0, size = 1 + random.nextInt(7); i < size; i++) {
                String[] kind = i % 2 == 0 && random.nextInt(8) > 0 ? values : others;
                text.append(kind[random.nextInt(kind.length)]).append(' ');
            }
            Expression expression;
            try {
                expression = Expression.compile(text.toString());
            } catch (IllegalArgumentException e) {
                assertThat(e.getMessage()).as("%s", text).startsWith("column ");
                continue;
            }
            accepted++;
            assertThat(expression.attempt(event()))
                    .isEqualTo(Expression.compile("(" + text + ")").attempt(event()));
        }
        assertThat(accepted).isGreaterThan(500);
    }
}

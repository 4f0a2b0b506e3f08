package dev.millrace.grok;

import static dev.millrace.grok.Parsing.NO_MATCH;
import static dev.millrace.grok.Parsing.parse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.grok.value.Tree;
import java.math.BigDecimal;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatcherTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    integer              | +017                 | 17
                    integer              | -9223372036854775808 | -9223372036854775808
                    integer              | 18446744073709551001 | 18446744073709551001
                    integerExt           | 2e3                  | 2000
                    number               | 12                   | 12.0
                    number               | 12.                  | 12.0
                    number               | -.5                  | -0.5
                    numberExt            | 1.5E-2               | 0.015
                    boolean              | TRUE                 | true
                    boolean              | false                | false
                    boolean("y","yet")   | y                    | true
                    boolean("y","yet")   | yet                  | false
                    """)
    void convertsValues(String matcher, String line, String value) {
        assertThat(parse("rule %{" + matcher + ":v}", "", line)).isEqualTo("{'v':" + value + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    word          | a_1                                    | a-1 é
                    notSpace      | é/😀                                   | ``
                    integerStr    | -1 007                                 | 1.0 -
                    numberExtStr  | 1e5 .5                                 | . 1e
                    quotedString  | "a" 'b' ""                             | "a'
                    uuid          | 0f8fad5b-D9CB-469f-a165-70867728950e   | 0f8fad5b-d9cb-469f-70867728950e
                    mac           | 00:1b:44:11:3a:b7 00-1B-44-11-3A-B7 001b.4411.3ab7 | 00:1b:44-11:3a:b7
                    ipv4          | 0.0.0.0 255.249.199.001                | 256.1.1.1 1.1.1 1.1.1.1000
                    ipv6          | :: ::1 1:: a:b::c 1:2:3:4:5:6:7:8 1:2:3:4:5:6:7:: 1::3:4:5:6:7:8 ::ffff:1.2.3.4 1:2:3:4:5:6:1.2.3.4 fe80::1%eth0 | : 1:2 1::2::3 1:2:3:4:5:6:7 1:2:3:4:5:6:7:8:9 1::2:3:4:5:6:7:8 12345:: 1.2.3.4
                    ipOrHost      | ::1 10.0.0.1 db_1.example.org.         | -a a..b
                    port          | 1 65535                                | 0 080 123456
                    hostPort      | a.example:80                           | a.example
                    user          | ann.b-c                                | a@b
                    path          | /var/log/a.log C:\\logs\\a.log         | a/b
                    tty           | /dev/pts/3 /dev/tty1                   | /dev/null
                    uri           | https://u:p@a.example:8443/x/y?z=1 file:///x | a.example/x
                    uriPathParam  | /x /x?y=[1]                            | ?y
                    """)
    void acceptsOnlyItsOwnKindOfText(String matcher, String accepted, String refused) {
        Grok grok = Grok.compile("rule %{" + matcher + ":v}", "");
        for (String text : accepted.split(" ")) {
            Tree attributes = new Tree();
            parse(grok, text, attributes);
            assertThat(attributes.get("v")).isEqualTo(text);
        }
        for (String text : refused.split(" ")) {
            assertThat(parse(grok, text, new Tree())).as(text).isEqualTo(NO_MATCH);
        }
    }

    @Test
    void aNumberNeverGivesDigitsBack() {
        assertThat(parse("rule %{number:v}5", "", "1.25")).isEqualTo(NO_MATCH);
        assertThat(parse("rule %{integer:v}5", "", "125")).isEqualTo("{'v':12}");
    }

    @Test
    void decimalsAreRoundedAsTheJdkRoundsThem() {
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            String text = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(16))
                    .toPlainString();
            assertThat(Numbers.decimal(text, 0, text.length())).isEqualTo(Double.valueOf(text));
        }
    }
}

package dev.millrace.connectors.shippers;

import static dev.millrace.connectors.shippers.Decoding.head;
import static dev.millrace.connectors.shippers.Wire.counted;
import static dev.millrace.connectors.shippers.Wire.json;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HerokuDrainTest {
    private static final String FIRST = counted("<190>1 2027-01-02T10:00:00+00:00 host app web.1 - [a b] é\n\tat x\n");

    private static Decoding send(String query, String body) {
        return Decoding.of(new HerokuDrain(false), head("POST /api/v2/logs" + query), json(body));
    }

    @Test
    void messagesAreCountedAndBecomeWholeSyslog() {
        Decoding decoded = send("?env=prod", FIRST + counted("<158>1 - host heroku router - at=info"));

        assertThat(decoded.answer()).isEqualTo("202 {}");
        assertThat(decoded.texts())
                .containsExactly(
                        "<190>1 2027-01-02T10:00:00+00:00 web.1 app web.1 - - [a b] é\n\tat x",
                        "<158>1 - router heroku router - - at=info");
        assertThat(decoded.labels()).containsOnly("heroku - - [env:prod]");
    }

    @Test
    void theAddressMayNameTheHost() {
        assertThat(send("?hostname=shop", FIRST).texts().get(0)).contains("+00:00 - app web.1 ");
    }

    @Test
    void aBodyThatIsCutOffIsRefusedWhole() {
        Decoding decoded = send("", FIRST + FIRST.substring(0, 20));

        assertThat(decoded.answer()).startsWith("400 ").contains("cut off");
        assertThat(decoded.logs()).isEmpty();
    }

    @Test
    void linesWithoutCountsAreALogEach() {
        assertThat(send("", "200 OK\nsecond").texts()).containsExactly("200 OK", "second");
    }
}

package dev.millrace.grok;

import static dev.millrace.grok.Parsing.parse;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Rules and lines that are not quite right, and that Datadog still makes sense of. */
class ToleranceTest {
    @Test
    void filtersResultBeatsANamedGroupInsideItsToken() {
        String rule = "r %{regex(\"(?<msg>.*)\")::keyvalue}";

        assertThat(parse(rule, "", "msg=ready n=1")).isEqualTo("{'msg':'ready','n':1}");
        assertThat(parse(rule, "", "just words")).isEqualTo("{'msg':'just words'}");
    }

    @Test
    void jsonStringMayHoldARawLineBreak() {
        assertThat(parse("r %{data::json}", "", "{\"a\": \"x\ny\"}")).isEqualTo("{'a':'x\\ny'}");
    }

    @Test
    void rubyHashMayCloseAroundAnOpenArray() {
        assertThat(parse("r %{data::rubyhash}", "", "{:a=>[\"x\", \"y\"}")).isEqualTo("{'a':['x','y']}");
    }
}

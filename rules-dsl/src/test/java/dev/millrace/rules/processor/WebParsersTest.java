package dev.millrace.rules.processor;

import static dev.millrace.rules.Rules.assertLeaves;
import static dev.millrace.rules.Rules.assertMaps;
import static dev.millrace.rules.Rules.process;
import static dev.millrace.rules.Rules.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.grok.value.Path;
import dev.millrace.rules.event.Event;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebParsersTest {
    private static Object at(String path, Event event) {
        return Path.dotted(path).get(event.attributes());
    }

    @Test
    void urlIsSplit() {
        Event event = process(
                "{'http': {'url': 'https://Shop.Example:8443/a/?q=x%20y'}}",
                "'type': 'url-parser', 'normalize_ending_slashes': true");

        assertThat(at("http.url_details", event))
                .isEqualTo(
                        tree(
                                "{'scheme': 'https', 'host': 'shop.example', 'port': 8443, 'path': '/a', 'queryString': {'q': 'x%20y'}}"));
    }

    @Test
    void changingOneLogsUserAgentLeavesTheNextAlone() {
        String log = "{'http': {'useragent': 'curl%2F8.5.0'}}";
        String parser = "'type': 'user-agent-parser', 'is_encoded': true";
        String family = "http.useragent_details.browser.family";

        assertThat(at(
                        family,
                        process(log, parser, "'type': 'exclude-attribute', 'attribute_to_exclude': '" + family + "'")))
                .isNull();
        assertThat(at(family, process(log, parser))).isEqualTo("curl");
    }

    @Test
    void locationReplacesTheTarget() {
        assertMaps(
                "{'ip': '10.0.0.1', 'geo': {'old': 1}}",
                "'type': 'geo-ip-parser', 'sources': ['ip'], 'target': 'geo'",
                "{'ip': '10.0.0.1', 'geo': {'of': '10.0.0.1'}}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"url-parser", "user-agent-parser"})
    void emptySourceGivesNothing(String type) {
        assertLeaves("{'s': ''}", "'type': '" + type + "', 'sources': ['s']");
    }
}

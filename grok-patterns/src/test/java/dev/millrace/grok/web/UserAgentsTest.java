package dev.millrace.grok.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.Path;
import dev.millrace.grok.value.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;
import ua_parser.Client;
import ua_parser.Parser;

class UserAgentsTest {
    private static final List<String> COMPARED = List.of(
            "browser.family browser.major browser.minor browser.patch os.family os.major os.minor os.patch device.family"
                    .split(" "));

    @Test
    void describesBrowserSystemAndDevice() {
        Tree agent =
                UserAgents.parse("Mozilla/5.0 (Macintosh; Intel Mac OS X 13_4_1) Chrome/118.0.5993.70 Safari/537.36");
        assertThat(agent).isEqualTo(JsonReader.readObject("""
                {"browser": {"family": "Chrome", "major": "118", "minor": "0", "patch": "5993", "patch_minor": "70"},
                 "os": {"family": "Mac OS X", "major": "13", "minor": "4", "patch": "1"},
                 "device": {"family": "Mac", "brand": "Apple", "model": "Mac", "category": "Desktop"}}"""));
        assertThat(agent.isFrozen()).isTrue();
        assertThat(UserAgents.parse("")).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Mozilla/5.0 (iPhone; CPU iPhone OS 17_1 like Mac OS X) Version/17.1 Mobile/15E148 Safari/604.1 | Mobile
            Mozilla/5.0 (iPad; CPU OS 17_1 like Mac OS X) Version/17.1 Mobile/15E148 Safari/604.1          | Tablet
            Mozilla/5.0 (Linux; Android 13; SM-X700) AppleWebKit/537.36 Chrome/118.0.0.0 Safari/537.36     | Tablet
            Mozilla/5.0 (compatible; Googlebot/2.1)                                                        | Bot
            -                                                                                              | Other
            """)
    void sortsDevicesIntoCategories(String agent, String category) {
        assertThat(Path.dotted("device.category").get(UserAgents.parse(agent))).isEqualTo(category);
    }

    @Test
    void agreesWithUapJavaOnAgentsMadeFromEveryRule() throws IOException {
        Parser reference = new Parser();
        Random random = new Random(6);
        Map<String, List<Map<String, String>>> sections;
        try (InputStream in = Parser.class.getResourceAsStream("/ua_parser/regexes.yaml")) {
            sections = new Yaml().load(in);
        }
        List<String> regexes = sections.values().stream()
                .flatMap(List::stream)
                .map(rule -> rule.get("regex"))
                .toList();
        Prefilter prefilter = new Prefilter(regexes);
        int matched = 0;
        for (int rule = 0; rule < regexes.size(); rule++) {
            Pattern regex = Pattern.compile(regexes.get(rule));
            String agent = "";
            for (int round = 0; round < 10; round++) {
                agent = new RegexExample(regex.pattern(), random).text();
                if (regex.matcher(agent).find()) {
                    matched++;
                    assertThat(prefilter.candidates(agent).get(rule))
                            .as("%s in %s", regex, agent)
                            .isTrue();
                }
            }
            Client client = reference.parse(agent);
            Tree ours = AgentRules.BUNDLED.describe(agent);
            List<String> theirs = Arrays.asList(
                    client.userAgent.family,
                    client.userAgent.major,
                    client.userAgent.minor,
                    client.userAgent.patch,
                    client.os.family,
                    client.os.major,
                    client.os.minor,
                    client.os.patch,
                    client.device.family);
            assertThat(COMPARED.stream()
                            .map(path -> Objects.toString(Path.dotted(path).get(ours), "")))
                    .as(agent)
                    .containsExactlyElementsOf(theirs.stream()
                            .map(part -> Objects.toString(part, ""))
                            .toList());
        }
        assertThat(matched).isGreaterThan(9 * regexes.size());
    }

    @Test
    void judgesAnOverlongAgentByItsStart() {
        assertThat(Path.dotted("browser.family").get(UserAgents.parse("curl/8.1.2 " + "; x".repeat(9_000))))
                .isEqualTo("curl");
    }

    @Test
    void theCacheForgetsPastItsBound() {
        AtomicInteger misses = new AtomicInteger();
        AgentCache cache = new AgentCache(100_000, agent -> new Tree().put("miss", (long) misses.incrementAndGet()));
        Tree first = cache.get("first");
        assertThat(cache.get("first")).isSameAs(first);
        for (int i = 0; i < 100; i++) {
            cache.get(i + "x".repeat(1_000));
        }
        assertThat(cache.get("first").get("miss")).isEqualTo(102L);
    }
}

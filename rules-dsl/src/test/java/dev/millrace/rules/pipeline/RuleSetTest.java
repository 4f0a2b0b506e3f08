package dev.millrace.rules.pipeline;

import static dev.millrace.rules.Rules.log;
import static dev.millrace.rules.Rules.pipeline;
import static dev.millrace.rules.Rules.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rules.Rules;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.trace.Tracer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RuleSetTest {
    private static String mark(Object name) {
        return "'type': 'string-builder-processor', 'target': 'way', 'is_replace_missing': true, 'template': '%{way}"
                + name + "'";
    }

    @Test
    void everyMatchingPipelineRunsInOrderAndSeesEarlierChanges() {
        RuleSet rules = rules(
                pipeline("*", mark("a")),
                pipeline("source:nginx", mark("b"), mark("off") + ", 'is_enabled': false"),
                pipeline("source:redis", mark("c")),
                Pipeline.compile(
                        pipeline("*", mark("d")).definition().put("is_enabled", false), Limits.NONE, Rules.RESOURCES),
                pipeline("@way:ab", mark("e")));

        Event event = rules.process(log("x", new RawLog.Shipper("NGINX", null, null, List.of())), new Context());

        assertThat(event.attributes().get("way")).isEqualTo("abe");
    }

    @Test
    void pipelinesOfOtherSourcesAndServicesNeverSeeALog() {
        Pipeline ofSource = pipeline("source:(redis OR mysql)");
        Pipeline ofService = pipeline("service:pay env:prod");

        rules(ofSource, ofService)
                .process(log("x", new RawLog.Shipper("nginx", "shop", null, List.of())), new Context());

        assertThat(ofSource.statistics().seen() + ofService.statistics().seen()).isZero();
    }

    @Test
    void indexSelectsTheSamePipelinesAsTestingEachFilter() {
        List<String> filters = List.of(
                "*",
                "source:a",
                "source:(a OR b)",
                "-source:a",
                "service:x",
                "service:Y",
                "source:b service:y",
                "service:x OR source:b",
                "-service:x",
                "@next:y",
                "@n:1 @n:2",
                "@n:2.0",
                "@deep.key:(true OR no)",
                "@way:0",
                "@way:(1 OR 2 OR 3 OR 4)",
                "ENV:Prod team:a",
                "tags:canary OR team:b",
                "status:info",
                "service:(x OR y)",
                "source:a source:b");
        List<Pipeline> pool = new ArrayList<>();
        filters.forEach(filter -> pool.add(pipeline(filter, mark(pool.size() + ","))));
        pool.add(pipeline("*", "'type': 'service-remapper', 'sources': ['next']"));
        Random random = new Random(2);
        for (int i = 0; i < 200; i++) {
            Collections.shuffle(pool, random);
            RuleSet rules = rules(pool.toArray(Pipeline[]::new));
            RawLog log = log(
                    "{\"next\": \"y\", \"n\": [1, 2.0], \"deep\": [{\"key\": true}]}",
                    new RawLog.Shipper(
                            Arrays.asList("a", "B", null).get(i % 3),
                            Arrays.asList("X", "y", "z", null).get(i % 4),
                            null,
                            List.of("env:PROD", "team:a", "canary").subList(0, random.nextInt(4))));

            assertThat(rules.process(log, new Context()).attributes())
                    .isEqualTo(rules.process(log, Context.tracing(new Tracer())).attributes());
        }
    }
}

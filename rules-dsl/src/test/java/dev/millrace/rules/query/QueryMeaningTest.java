package dev.millrace.rules.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.Status;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryMeaningTest {
    private static Event log() {
        Tree attributes = new Tree()
                .put("http", new Tree().put("status", 503L).put("url", "http://shop/a b"))
                .put("ratio", 1.0)
                .put("version", "1.1")
                .put("count", "42")
                .put("delta", -3L)
                .put("id", 9007199254740993L)
                .put("huge", new BigInteger("18446744073709551001"))
                .put("ok", true)
                .put("empty", "")
                .put("glob", "a*c")
                .put("ips", List.of("gateway", "10.1.2.3", "fd00::7"))
                .put("items", Arrays.asList(null, new Tree().put("sku", 9L), List.of(new Tree().put("a.b", "x"))))
                .put("error", new Tree().put("message", "Quota exceeded"))
                .put("$sourceElem", new Tree().put("f", "Größe😀"));
        Event event = new Event(0, attributes);
        event.setMessage("Disk /dev/sda1 is FULL: retry_later, ÉCHEC -> stop");
        event.setStatus(Status.ERROR);
        event.setService("Shop");
        event.setSource("nginx");
        event.setTags(List.of("Env:Prod", "canary", "shard:12", "image:web:7"));
        return event;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " * ",
                "*:*",
                "disk",
                "full disk",
                "\"is full\"",
                "dev/sda1",
                "échec",
                "quota",
                "dis*",
                "*isk*",
                "d?sk",
                "sda1?is",
                "disk*full",
                "\"->\"",
                "message:full",
                "message:*",
                "*:GATEWAY",
                "*:\"shop a\"",
                "*:gate*",
                "*:canary",
                "@http.status:503",
                "@http.status: \"503\"",
                "@http.status:5*",
                "@http:*",
                "@http.url:http://shop/a\\ b",
                "@http.url:(http://shop* OR b)",
                "@ratio:1",
                "@ratio:1.0",
                "@count:42",
                "@delta:-3",
                "@ok:true",
                "@empty:\"\"",
                "@empty:*",
                "@id:9007199254740993",
                "@huge:18446744073709551001",
                "@glob:\"a*c\"",
                "@glob:a\\*?",
                "@http.status:[500 TO 503]",
                "@http.status:{500 TO *}",
                "@http.status:(>=500 <600)",
                "@count:>5",
                "@delta:<-2",
                "@delta:[-3 TO 0}",
                "@http.url:[h TO i]",
                "@items.sku:9",
                "@items.a.b:x",
                "@items.a:*",
                "@$sourceElem.f:Größe?",
                "CIDR(@ips, 192.168.0.0/16, 10.0.0.0/8)",
                "CIDR(@ips,\"fd00::/8\")",
                "-@absent:x",
                "-@absent:*",
                "@absent:(-* OR \"\")",
                "_exists_:@http",
                "_missing_:@absent",
                "env:prod",
                "ENV:P*",
                "canary:*",
                "tags:canary",
                "shard:>9",
                "image:web:7",
                "service:shop",
                "status:ERROR",
                "source:(apache OR nginx)",
                "-host:*",
                "absent disk OR full",
                "disk&&full",
                "absent||disk",
                "+disk",
                "NOT absent",
                "NOT(disk absent)",
                "--disk"
            })
    void matches(String query) {
        assertThat(Query.parse(query).toCondition().test(log())).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dis",
                "retry",
                "\"full disk\"",
                "\"dis*\"",
                "isk*",
                "*dis",
                "gateway",
                "message:quota",
                "disk or full",
                "\"=>\"",
                "*:gate",
                "@http.status:50",
                "@http.url:HTTP*",
                "@http.url:shop*",
                "@version:1.10",
                "@count:42.0",
                "@id:9007199254740992",
                "@glob:\"a*\"",
                "@glob:a\\*",
                "@http.status:{500 TO 503}",
                "@count:>42",
                "@ok:>0",
                "@htt:*",
                "@http.status.code:*",
                "@absent:<5",
                "CIDR(@ips, 10.1.2.4)",
                "CIDR(@count, 0.0.0.0/0)",
                "env:pro",
                "en:*",
                "http.status:503",
                "tags:prod",
                "canary:\"\"",
                "absent (disk OR full)",
                "-(disk OR absent)",
                "-*"
            })
    void doesNotMatch(String query) {
        assertThat(Query.parse(query).toCondition().test(log())).isFalse();
    }

    @Test
    void aMemberFilterReadsEveryKeyAsAMember() {
        Tree element = new Tree().put("type", "User").put("source", "Sso").put("message", "a b");

        assertThat(Query.parse("type:(Group OR User) source:Sso message:\"a b\"")
                        .toMemberFilter())
                .accepts(element);
        assertThat(Query.parse("type:user").toMemberFilter()).rejects(element);
    }

    @Test
    void tagsCanStandForAttributes() {
        assertThat(Query.parse("http.status:503 env:prod")
                        .withTagsAsAttributes()
                        .toCondition()
                        .test(log()))
                .isTrue();
    }

    @Test
    void knowsTheSourcesThatItNeeds() {
        assertThat(Query.parse("source:(A OR b) @x:1").requiredSources()).contains(Set.of("a", "b"));
        assertThat(Query.parse("source:(a OR b) source:b").requiredSources()).contains(Set.of("b"));
        assertThat(List.of("*", "source:a OR @x:1", "-source:a", "source:a*"))
                .allSatisfy(query ->
                        assertThat(Query.parse(query).requiredSources()).isEmpty());
    }

    @Test
    void knowsWhetherItUsesFullText() {
        assertThat(Query.parse("a OR -(b *:c)").usesFullText()).isTrue();
        assertThat(Query.parse("a @b:* *:*").usesFullText()).isFalse();
    }
}

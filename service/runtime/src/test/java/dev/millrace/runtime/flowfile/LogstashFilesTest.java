package dev.millrace.runtime.flowfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.rules.flow.logstash.LogstashConverter;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs converted filters, between a test's own source and sink. */
class LogstashFilesTest {
    @TempDir
    Path data;

    private static String config(String filters, String outputs) {
        return "input { http { } }\nfilter {\n" + filters + "\n}\noutput { " + outputs + " }";
    }

    private List<String> run(String filters, String... events) throws Exception {
        return runConfig(config(filters, "stdout { }"), events);
    }

    private List<String> runConfig(String config, String... events) throws Exception {
        JsonNode file =
                LogstashConverter.convert("a.conf", config, "f").document().content();
        ((ObjectNode) file.get("f")).putObject("source").putNull("given");
        try (TestFlows flows = new TestFlows(data)) {
            flows.start(file.toString().replace("\"stdout\"", "\"kept\""));
            flows.send(events).get();
            return flows.kept("").stream().map(json -> json.replace('"', '\'')).toList();
        }
    }

    private static FlowFiles files(String text, String... names) {
        return new FlowFiles(
                Arrays.stream(names)
                        .map(name -> new FlowFiles.Content(name, ByteBuffer.wrap(text.getBytes(UTF_8))))
                        .toList(),
                null);
    }

    @Test
    void aBranchIsChosenOnceEvenIfItChangesWhatWasTested() throws Exception {
        assertThat(run("""
                if [kind] == "a" { mutate { replace => { "kind" => "b" } uppercase => ["kind"] } }
                else if [kind] =~ /^b|c$/ { if [n] > 1 or ![n] { mutate { add_field => { "saw" => "%{kind}!" } } } }
                else { drop { } }""", "{'kind':'a'}", "{'kind':'bx'}", "{'kind':'xc','n':1}", "{'kind':'z'}", "{}"))
                .containsExactly("{'kind':'B'}", "{'kind':'bx','saw':'bx!'}", "{'kind':'xc','n':1}");
    }

    @Test
    void conditionsKeepLogstashsPrecedenceAndTexts() throws Exception {
        assertThat(run(
                        """
                if [a] or [b] and [c] { drop { } }
                if [path] == "/health" or "x" in [the-list] { drop { } }
                if [p] xor [q] { drop { } }""",
                        "{'a':0}",
                        "{'b':1}",
                        "{'path':'/health'}",
                        "{'the-list':['x']}",
                        "{'p':1}",
                        "{'p':1,'q':1}"))
                .containsExactly("{'b':1}", "{'p':1,'q':1}");
    }

    @Test
    void mutateFollowsLogstashsOrder() throws Exception {
        assertThat(run("""
                mutate {
                  remove_field => ["was"]
                  add_field => { "both" => "%{message}/%{was}" }
                  strip => ["message"]
                  gsub => ["message", "(\\d)-", "$\\1"]
                  rename => { "msg" => "message" }
                  convert => { "n" => "integer" }
                }
                mutate { split => { "csv" => "," } join => { "csv" => "+" } update => { "no" => "x" } }""", "{'message':'old','msg':' 5-a ','was':1,'n':'7','csv':'a,b'}"))
                .containsExactly("{'message':'$5a','n':7,'csv':'a+b','both':'$5a/1'}");
    }

    @Test
    void pairsAndExistingFieldsAreTreatedAsInLogstash() throws Exception {
        assertThat(run(
                        "kv { } mutate { rename => { a => b } copy => { url => c } add_field => { d => new } remove_field => [message] }",
                        "{'message':'a=1 url=x&y','b':0,'c':0,'d':'old'}"))
                .containsExactly("{'b':'1','c':'x&y','d':['old','new'],'url':'x&y'}");
    }

    @Test
    void sharedOptionsApplyOnlyOnSuccess() throws Exception {
        assertThat(run("""
                grok { match => { "message" => "%{INT:[@metadata][at]} %{GREEDYDATA:rest}" } remove_field => ["message"] add_tag => ["ok"] }
                if "_grokparsefailure" not in [tags] {
                  date { match => ["[@metadata][at]", "ISO8601", "UNIX"] }
                  kv { source => "rest" field_split => " " remove_field => ["rest"] }
                }""", "{'message':'60 a=1 b=\\\"x y\\\"'}", "{'message':'?'}"))
                .containsExactly(
                        "{'tags':['ok'],'@timestamp':'1970-01-01T00:01:00.000Z','a':'1','b':'x y'}",
                        "{'message':'?','tags':['_grokparsefailure']}");
    }

    @Test
    void parsesJsonCsvAgentsAndDissectedText() throws Exception {
        assertThat(run(
                        """
                json { source => "message" remove_field => ["message"] }
                csv { source => "row" columns => ["x", "n"] convert => { "n" => "float" } remove_field => ["row"] }
                dissect { mapping => { "x" => "%{[d][a]}-%{b}" } remove_field => ["x"] }
                if [ua] { useragent { source => "ua" target => "who" } mutate { rename => { "[who][name]" => "ua" } remove_field => [who] } }""",
                        "{'message':'{\\\"row\\\":\\\"p-q,2.5\\\",\\\"ua\\\":\\\"curl/8.1\\\"}'}", "{'message':'{'}"))
                .containsExactly("{'ua':'curl','n':2.5,'d':{'a':'p'},'b':'q'}", "{'message':'{'}");
    }

    @Test
    void conditionalOutputsBecomeRoutes() throws Exception {
        assertThat(runConfig(config("", "if [n] > 5 { } else { stdout { } }"), "{'n':9}", "{'n':1}", "{}"))
                .containsExactly("{'n':1}", "{}");
    }

    @Test
    void confFilesAreFlowsWhoseFaultsHaveTheirOwnLines() {
        TestFlows flows = new TestFlows(data);
        // The real source and sink are in another module.
        flows.registry.sources().add("http", (options, context) -> {
            options.needless("max_connection_count", "request_timeout");
            return flows.registry.sources().named("given").create(options, context);
        });
        flows.registry.sinks().add("opensearch", (options, context) -> {
            options.needless("hosts", "index");
            return flows.registry.sinks().named("kept").create(options, context);
        });
        FlowHost host = flows.host();
        String good = config("", "opensearch { }");
        assertThat(FlowSet.check(files(good, "in/a.conf"), host)).containsExactly("logstash-converted-pipeline");
        assertThat(FlowSet.check(files(good, "in/a.conf", "in/b.conf"), host)).containsExactly("a", "b");
        FlowFiles bad = files(config("grok {\n match => { m => '%{WROD:w}' } }", "opensearch { }"), "a.conf");
        assertThatThrownBy(() -> FlowSet.check(bad, host))
                .hasMessageStartingWith("a.conf line 4")
                .hasMessageContaining("Did you mean 'WORD'?");
    }
}

package dev.millrace.server.flex;

import static dev.millrace.server.flex.TestFlex.NOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.aws.AwsSession;
import dev.millrace.connectors.objects.BucketObjects;
import dev.millrace.flowfiles.aws.LocalAws;
import dev.millrace.grok.value.Tree;
import dev.millrace.logs.FacetField;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.store.Aggregation;
import dev.millrace.logs.store.DamagedFileException;
import dev.millrace.logs.store.TooCostlyException;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.limits.Limits;
import dev.millrace.server.platform.database.Database;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.ParquetFile;
import dev.millrace.server.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.Type;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Flex files in a bucket on S3Proxy. */
class FlexBucketIT {
    private static final long LARGE_CACHE = 1 << 30;
    private static final Duration LONG_ENOUGH = Duration.ofMinutes(20);
    private static final FacetFields FACETS = new FacetFields(List.of(
            new FacetField("http.status_code", FacetField.Type.INTEGER),
            new FacetField("seconds", FacetField.Type.DOUBLE),
            new FacetField("user", FacetField.Type.STRING)));

    private final LocalAws aws = LocalAws.shared();
    private final String bucket = aws.newBucket();
    private final Jdbi database = Database.migrate(TestDatabase.H2.newEmpty());
    private final String organization = TestFlex.newOrganization();
    private final List<TestFlex> nodes = new ArrayList<>();

    @AfterEach
    void stop() throws IOException {
        for (TestFlex node : nodes) {
            node.close();
        }
    }

    @Test
    void anotherNodeFindsAndMergesTheFilesAndApachesReaderOpensTheResult() throws IOException {
        TestFlex writer = newNode(LARGE_CACHE);
        Event full = new Event(
                NOW,
                new Tree()
                        .put("http", new Tree().put("status_code", 503L))
                        .put("seconds", 0.25)
                        .put("user", "Zoë"));
        full.setTimestamp(NOW - 1);
        full.setMessage("disk full 😀");
        full.setService("shop");
        full.addTag("env:prod");
        full.addTag("canary");
        write(writer, "id:1", full);
        write(writer, "id:2", new Event(NOW, new Tree()));
        assertThat(aws.keys(bucket)).hasSize(2).allMatch(key -> key.startsWith("logs/_fresh/org=" + organization));

        TestFlex other = newNode(LARGE_CACHE);
        assertThat(other.ids(organization)).containsExactly("id:1", "id:2");
        other.pass(LONG_ENOUGH);
        other.merger.merge(organization);
        other.pass(LONG_ENOUGH);
        other.merger.deleteUnused();

        assertThat(writer.ids(organization)).containsExactly("id:1", "id:2");
        assertThat(aws.keys(bucket)).singleElement().asString().startsWith("logs/org=" + organization + "/index=main/");
        ParquetFile merged = ParquetFile.read(Files.write(
                other.folder.resolve("merged.parquet"),
                aws.get(bucket, aws.keys(bucket).get(0))));
        assertHasTheDocumentedColumns(merged);
        assertHasBothLogs(merged.rows());

        other.store.drop(other.store.days(organization).get(0));
        other.pass(LONG_ENOUGH);
        other.merger.deleteUnused();
        assertThat(aws.keys(bucket)).isEmpty();
        assertThat(writer.ids(organization)).isEmpty();
    }

    @Test
    void aMissingObjectIsNamedUntilItIsRestored() throws IOException {
        write(newNode(LARGE_CACHE), "id:1", new Event(NOW, new Tree()));
        String key = aws.keys(bucket).get(0);
        byte[] content = aws.get(bucket, key);
        aws.s3.deleteObject(request -> request.bucket(bucket).key(key));

        TestFlex reader = newNode(LARGE_CACHE);
        assertThatThrownBy(() -> reader.ids(organization))
                .isInstanceOf(DamagedFileException.class)
                .hasMessageContaining(key.substring("logs/".length()) + " is missing");
        aws.put(bucket, key, content);
        assertThat(reader.ids(organization)).containsExactly("id:1");
    }

    @Test
    void theCacheKeepsToItsLimitAndRefusesAnAggregationThatWouldNot() throws IOException {
        TestFlex writer = newNode(LARGE_CACHE);
        for (int number = 1; number <= 5; number++) {
            write(writer, "id:" + number, new Event(NOW + number, new Tree()));
        }
        long twoAndAHalfFiles = aws.get(bucket, aws.keys(bucket).get(0)).length * 5L / 2;
        TestFlex reader = newNode(twoAndAHalfFiles);

        for (int number = 1; number <= 5; number++) {
            assertThat(reader.store.byId(organization).places(List.of("id:" + number)))
                    .hasSize(1);
        }
        try (Stream<Path> copies = Files.list(reader.scratch.resolve("cache"))) {
            assertThat(copies).hasSize(2);
        }
        Aggregation count = new Aggregation(
                List.of(new Aggregation.Compute(Aggregation.Measure.COUNT, 0)), List.of(), ZoneOffset.UTC);
        assertThatThrownBy(() -> reader.store.aggregate(
                        TestFlex.request(organization, "*", true, 1), count, FACETS, Limits.NONE))
                .isInstanceOf(TooCostlyException.class)
                .hasMessageContaining("flex.cache");
    }

    private static void assertHasTheDocumentedColumns(ParquetFile file) {
        assertThat(file.schema().getFields())
                .filteredOn(column -> !column.getName().startsWith("_"))
                .map(FlexBucketIT::describe)
                .containsExactlyInAnyOrder(
                        "id BINARY STRING",
                        "timestamp INT64 TIMESTAMP(MICROS,false)",
                        "received_at INT64 TIMESTAMP(MICROS,false)",
                        "status BINARY STRING",
                        "service BINARY STRING",
                        "source BINARY STRING",
                        "host BINARY STRING",
                        "trace_id BINARY STRING",
                        "span_id BINARY STRING",
                        "message BINARY STRING",
                        "tags group LIST",
                        "flags group LIST",
                        "attributes BINARY STRING",
                        "rules_version INT64 INTEGER(64,true)",
                        "facet_http__status_code_integer INT64 INTEGER(64,true)",
                        "facet_seconds_double DOUBLE null",
                        "facet_user_string BINARY STRING");
    }

    private static String describe(Type column) {
        Object stored = column.isPrimitive() ? column.asPrimitiveType().getPrimitiveTypeName() : "group";
        return column.getName() + " " + stored + " " + column.getLogicalTypeAnnotation();
    }

    private static void assertHasBothLogs(List<Group> rows) {
        assertThat(rows).map(row -> row.getString("id", 0)).containsExactlyInAnyOrder("id:1", "id:2");
        int first = rows.get(0).getString("id", 0).equals("id:1") ? 0 : 1;
        Group full = rows.get(first);
        assertThat(full.getLong("timestamp", 0)).isEqualTo((NOW - 1) * 1000);
        assertThat(full.getLong("received_at", 0)).isEqualTo(NOW * 1000);
        assertThat(full.getString("message", 0)).isEqualTo("disk full 😀");
        assertThat(full.getString("service", 0)).isEqualTo("shop");
        assertThat(Stream.of(0, 1))
                .map(at -> full.getGroup("tags", 0).getGroup("list", at).getString("element", 0))
                .containsExactlyInAnyOrder("env:prod", "canary");
        assertThat(Api.json(full.getString("attributes", 0)))
                .isEqualTo(Api.json("{\"http\": {\"status_code\": 503}, \"seconds\": 0.25, \"user\": \"Zoë\"}"));
        assertThat(full.getLong("rules_version", 0)).isEqualTo(7);
        assertThat(full.getLong("facet_http__status_code_integer", 0)).isEqualTo(503);
        assertThat(full.getDouble("facet_seconds_double", 0)).isEqualTo(0.25);
        assertThat(full.getString("facet_user_string", 0)).isEqualTo("Zoë");
        assertThat(List.of("service", "tags", "facet_seconds_double"))
                .as("the columns that are NULL for an empty log")
                .allMatch(column -> rows.get(1 - first).getFieldRepetitionCount(column) == 0);
    }

    private void write(TestFlex node, String id, Event event) throws IOException {
        node.write(organization, List.of(TestFlex.log(id, "main", 7, event, FACETS)));
    }

    /** It starts with an empty cache. */
    private TestFlex newNode(long cacheBytes) throws IOException {
        AwsSession session = new AwsSession(new AwsOptions("us-east-1", null, null, Map.of(), aws.s3Address));
        nodes.add(new TestFlex(database, BucketObjects.of(session, bucket, "logs/"), cacheBytes));
        return nodes.get(nodes.size() - 1);
    }
}

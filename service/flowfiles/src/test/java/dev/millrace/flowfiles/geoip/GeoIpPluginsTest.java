package dev.millrace.flowfiles.geoip;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.connectors.geoip.GeoIpFiles;
import dev.millrace.flowfiles.processor.FlowProcessors;
import dev.millrace.flowfiles.processor.GeoDatabases;
import dev.millrace.flowfiles.processor.ProcessorServices;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.file.Documents;
import dev.millrace.rules.flow.Options;
import dev.millrace.rules.flow.Variables;
import dev.millrace.rules.geo.GeoDatabase;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.processor.Processor;
import dev.millrace.runtime.plugin.Extension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeoIpPluginsTest {
    private static final String TAGS = "tags_on_no_valid_ip: invalid, tags_on_ip_not_found: unknown";

    @TempDir
    static Path folder;

    private static GeoIpFiles bundled;

    @BeforeAll
    static void unpack() {
        bundled = GeoIpFiles.bundled(folder);
        bundled.locate("192.0.2.1");
    }

    @Test
    void addsTheChosenFields() {
        Event event = locate(
                "{entries: [{source: ip, include_fields: [country_iso_code, continent_name, location]}]}",
                "8.8.8.8",
                bundled,
                GeoDatabases.UNSET);

        assertThat(event.attributes().get("geo"))
                .hasToString(
                        "{\"continent_name\":\"North America\",\"country_iso_code\":\"US\",\"location\":{\"lat\":37.751,\"lon\":-97.822}}");
    }

    @Test
    void tagsWhatItCannotPlace() {
        String options = "{entries: [{source: ip}], " + TAGS + "}";
        Map.of("10.1.2.3", "invalid", "fd00::1", "invalid", "localhost", "invalid", "192.0.2.1", "unknown")
                .forEach((address, tag) -> assertThat(locate(options, address, bundled, GeoDatabases.UNSET)
                                .tags())
                        .as(address)
                        .containsExactly(tag));
    }

    @Test
    void theExtensionsDatabaseReplacesTheServicesOwn() throws IOException {
        Path file;
        try (Stream<Path> files = Files.list(folder)) {
            file = files.filter(Files::isRegularFile).findFirst().orElseThrow();
        }
        Extension extension = extension("maxmind: {cache_count: 100, databases: {city: '" + file + "'}}");
        GeoDatabases databases = (GeoDatabases) extension.service();
        extension.open();

        Event event = locate(
                "{entries: [{source: ip, target: at, exclude_fields: location}]}", "8.8.8.8", value -> null, databases);
        extension.close();

        assertThat(String.valueOf(event.attributes().get("at")))
                .contains("\"country_name\":\"United States\"", "\"latitude\"")
                .doesNotContain("\"lat\"");
    }

    @Test
    void downloadsAndMissingFilesAreFaults() {
        assertThatThrownBy(() -> extension("maxmind: {databases: {city: 's3://b/c.mmdb'}}"))
                .hasMessageContaining("downloading a database is not supported");
        Extension unopened = extension("maxmind: {databases: {asn: '" + folder.resolve("no.mmdb") + "'}}");
        assertThatThrownBy(unopened::open).hasMessageContaining("there is no such file");
    }

    private static Extension extension(String yaml) {
        Options options = options(yaml);
        Extension extension = GeoIpPlugins.read(options, folder.resolve("copies"));
        options.finish();
        return extension;
    }

    private static Event locate(String yaml, String address, GeoDatabase own, GeoDatabases named) {
        Options options = options(yaml);
        ProcessorServices surroundings = new ProcessorServices(new Resources(own, table -> null), named, null);
        Processor processor = FlowProcessors.readers().get("geoip").apply(options, surroundings);
        options.finish();
        Event event = new Event(0, new Tree().put("ip", address));
        processor.process(event, new Context());
        return event;
    }

    private static Options options(String yaml) {
        return Options.of(Documents.parse("flow.yaml", yaml.getBytes(UTF_8)), Variables.NONE);
    }
}

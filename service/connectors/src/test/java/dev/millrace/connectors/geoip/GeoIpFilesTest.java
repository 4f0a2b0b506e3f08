package dev.millrace.connectors.geoip;

import static dev.millrace.runtime.Patiently.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.grok.value.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeoIpFilesTest {
    /** An address of the University of Minnesota. */
    private static final String ADDRESS = "128.101.101.101";

    @TempDir
    Path directory;

    @Test
    void theBundledDatabaseIsUnpackedAtFirstUseAndLocatesAddresses() {
        GeoIpFiles database = GeoIpFiles.bundled(directory);
        assertThat(directory).isEmptyDirectory();

        Tree place = database.locate(ADDRESS);
        assertThat(place.isFrozen()).isTrue();
        assertThat(place.toString())
                .contains(
                        "\"city\":{\"name\":",
                        "\"continent\":{\"code\":\"NA\",\"name\":\"North America\"}",
                        "\"subdivision\":{\"iso_code\":\"US-MN\",\"name\":\"Minnesota\"}",
                        "\"location\":{\"latitude\":44.",
                        "\"timezone\":\"America/Chicago\"",
                        "\"ipAddress\":\"" + ADDRESS);
        assertThat(database.locate("2001:4860:4860::8888").toString()).contains("United States");
        assertThat(database.locate("10.0.0.1")).hasToString("{}");
        assertThat(database.locate("")).isNull();
        assertThat(database.locate("localhost")).hasToString("{\"invalidAddress\":\"localhost\"}");
        assertThat(database.locate("10.00.0.1")).hasToString("{\"invalidAddress\":\"10.00.0.1\"}");
        assertThat(database.locate(List.of("10.0.0.1"))).hasToString("{\"invalidAddress\":\"[10.0.0.1]\"}");
    }

    @Test
    void anOperatorsFileIsTakenUpOnlyWhenItIsWhole() throws IOException {
        byte[] countries = bundled("Country");
        Path file = Files.write(directory.resolve("places.mmdb"), countries);
        Path cache = directory.resolve("cache");
        try (WatchedFile database = new WatchedFile(file, cache, Duration.ofMillis(20), true)) {
            byte[] holed = countries.clone();
            Arrays.fill(holed, holed.length / 2, holed.length - 1_000, (byte) 0);
            int host = 0;
            for (byte[] bad : List.of(new byte[0], Arrays.copyOf(countries, 100_000), holed, bundled("ASN"))) {
                Files.write(file, bad);
                database.refresh();
                assertThat(database.locate("128.101.101." + host++).get("country"))
                        .isNotNull();
            }
            Files.delete(file);
            database.refresh();
            assertThat(database.locate(ADDRESS).get("city")).isNull();

            Files.write(file, bundled("City"));
            await().until(() -> database.locate(ADDRESS).get("city") != null);
            assertThat(cache).isEmptyDirectory();
        }
    }

    @Test
    void anUnusableFileIsRefusedAtTheStart() throws IOException {
        Path file = directory.resolve("networks.mmdb");
        assertThatThrownBy(() -> GeoIpFiles.watching(file, directory))
                .hasMessageEndingWith("networks.mmdb: there is no such file");
        Files.write(file, bundled("ASN"));
        assertThatThrownBy(() -> GeoIpFiles.watching(file, directory))
                .hasMessageEndingWith("use a City or Country database");
    }

    private static byte[] bundled(String edition) throws IOException {
        try (InputStream in = GeoIpFilesTest.class.getResourceAsStream("/GeoLite2-" + edition + ".mmdb")) {
            return in.readAllBytes();
        }
    }
}

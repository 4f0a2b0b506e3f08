package dev.millrace.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    /** The server's groups of packages. Each may use those before it. Maven holds the modules to their order. */
    private static final List<String> LAYERS = packages(
            "server.platform",
            "server.identity",
            "server.rules",
            "server.query",
            "server.routing",
            "server.ingest",
            "server.replay",
            "server.schedules",
            "server.app");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.millrace");

    @Test
    void dependenciesPointOneWay() {
        for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
            String[] above = LAYERS.subList(layer + 1, LAYERS.size()).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(LAYERS.get(layer))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(above)
                    .check(CLASSES);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"server", "logs", "connectors"})
    void packagesHaveNoCycles(String module) {
        slices().matching("dev.millrace." + module + ".(**)")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void eachOfTheServersGroupsIsALayerThatSaysItsJob() {
        Path sources = Path.of(System.getProperty("millrace.home"), "service/server/src/main/java");
        assertThat(CLASSES.stream()
                        .map(JavaClass::getPackageName)
                        .filter(name -> name.startsWith("dev.millrace.server"))
                        .map(name -> name.replaceFirst("(\\.server\\.\\w+).*", "$1"))
                        .distinct())
                .isNotEmpty()
                .allSatisfy(group -> {
                    assertThat(LAYERS).contains(group + "..");
                    assertThat(sources.resolve(group.replace('.', '/')).resolve("package-info.java"))
                            .exists();
                });
    }

    @Test
    void onlyTheWiringKnowsWhichStoreItIs() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("server", "cli").toArray(String[]::new))
                .and()
                .haveNameNotMatching(".*\\.app\\.(StoreWiring|ServerConfiguration)")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.millrace.connectors.opensearch..")
                .check(CLASSES);
    }

    @Test
    void resourcesStartNoBackgroundWork() {
        noClasses()
                .that()
                .areAnnotatedWith("jakarta.ws.rs.Path")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*\\.(RecurringTasks|JobRunner|Threads|Executors)")
                .check(CLASSES);
    }

    @Test
    void theEngineAndTheLogsDoNoIoAndKnowNoFramework() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("grok", "rules", "logs").toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.net.http..", "java.sql..", "jakarta..", "io.dropwizard..")
                .check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            org.joni,                 grok.regex
            org.apache.kafka.clients, connectors.kafka connectors.forwarding flowfiles.kafka
            org.apache.hc,            connectors flowfiles
            software.amazon,          connectors.aws connectors.objects flowfiles.aws flowfiles.s3 flowfiles.opensearch
            com.google.protobuf,      connectors.otlp connectors.shippers flowfiles.otlp flowfiles.prometheus
            io.netty,                 connectors.sockets
            io.opentelemetry,         connectors.otlp flowfiles.otlp
            io.grpc,                  connectors.otlp
            org.duckdb,               connectors.duckdb
            org.opensearch,           embedded.opensearch connectors.opensearch flowfiles.traces
            """)
    void aLibraryStaysInItsPackages(String library, String homes) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(homes.split(" ", -1)).toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library + "..")
                .check(CLASSES);
    }

    private static List<String> packages(String... names) {
        return Stream.of(names).map(name -> "dev.millrace." + name + "..").toList();
    }
}

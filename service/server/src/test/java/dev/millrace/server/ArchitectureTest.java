package dev.millrace.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> LAYERS = Stream.of("grok", "rules", "runtime", "connectors", "server")
            .map(layer -> "dev.millrace." + layer + "..")
            .toList();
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

    @Test
    void theEngineDoesNoIoAndKnowsNoFramework() {
        noClasses()
                .that()
                .resideInAnyPackage(LAYERS.get(0), LAYERS.get(1))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.net.http..", "java.sql..", "jakarta..", "io.dropwizard..")
                .check(CLASSES);
    }

    @Test
    void onlyConnectorsSpeakToOpenSearchOrConsumeFromKafka() {
        noClasses()
                .that()
                .resideOutsideOfPackage(LAYERS.get(3))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.opensearch..", "org.apache.kafka.clients..")
                .check(CLASSES);
    }
}

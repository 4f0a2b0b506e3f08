package dev.millrace.integrations;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps the list of sources in the manual equal to the library, and with {@code -DupdateDocs} writes it. */
class DocsPageTest {
    private static final Path PAGE = Path.of(System.getProperty("millrace.home"), "docs", "integrations.md");
    private static final String MARK = "<!-- The rest of this page is generated from the library. -->\n";

    @Test
    void listsTheLibrary() throws IOException {
        String page = Files.readString(PAGE);
        assertThat(page).contains(MARK);
        String fresh = page.substring(0, page.indexOf(MARK))
                + MARK
                + Description.GROUPS.stream().map(DocsPageTest::table).collect(Collectors.joining());
        if (Boolean.getBoolean("updateDocs")) {
            Files.writeString(PAGE, fresh);
        }

        assertThat(Files.readString(PAGE))
                .withFailMessage(
                        "%s is stale. Run: mvn -q test -pl integration-pipelines -am -Dtest=DocsPageTest -DupdateDocs",
                        PAGE)
                .isEqualTo(fresh);
    }

    private static String table(String group) {
        return "\n### " + group + "\n\n| Source | Formats | Joins lines |\n|---|---|---|\n"
                + Library.bundled().all().stream()
                        .map(Integration::description)
                        .filter(description -> description.group().equals(group))
                        .map(DocsPageTest::row)
                        .collect(Collectors.joining());
    }

    private static String row(Description description) {
        String formats = String.join(
                "<br>",
                description.formats().stream()
                        .map(format -> format.replace("|", "\\|").replace("<", "&lt;"))
                        .toList());
        boolean joins = !description.multiline().equals(new Description.Multiline(null, null, null));
        return "| `" + String.join("`, `", description.sources()) + "` | " + formats + " | " + (joins ? "yes" : "")
                + " |\n";
    }
}

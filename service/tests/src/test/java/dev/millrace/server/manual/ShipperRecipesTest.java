package dev.millrace.server.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ShipperRecipesTest {
    private static final Path CONSOLE = Manual.HOME.resolve("service/console/src/main/resources/console");

    static List<Path> recipes() throws IOException {
        try (Stream<Path> files = Files.list(CONSOLE.resolve("shippers"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("recipes")
    void theManualHasEachRecipeWordForWord(Path recipe) throws IOException {
        assertThat(Manual.blocks(Manual.HOME.resolve("docs/shippers.md"))).contains(Files.readString(recipe));
    }

    @ParameterizedTest
    @MethodSource("recipes")
    void theConsoleOffersEachRecipe(Path recipe) {
        assertThat(CONSOLE.resolve("js/explorer/shipper-recipes.js"))
                .content()
                .contains("\"" + recipe.getFileName() + "\"");
    }
}

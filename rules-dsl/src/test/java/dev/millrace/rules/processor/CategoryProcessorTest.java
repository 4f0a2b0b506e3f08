package dev.millrace.rules.processor;

import static dev.millrace.rules.Rules.assertLeaves;
import static dev.millrace.rules.Rules.assertMaps;

import org.junit.jupiter.api.Test;

class CategoryProcessorTest {
    private static final String SPEED = "'type': 'category-processor', 'target': 't', 'categories': ["
            + "{'filter': {'query': '@ms:>100'}, 'name': 'slow'}, {'filter': {'query': '@ms:>5'}, 'name': 'fine'}]";

    @Test
    void firstMatchOverwrites() {
        assertMaps("{'ms': 500, 't': 0}", SPEED, "{'ms': 500, 't': 'slow'}");
        assertMaps("{'ms': 50}", SPEED, "{'ms': 50, 't': 'fine'}");
    }

    @Test
    void noMatchChangesNothingWhateverTheType() {
        assertLeaves("{'ms': [1], 't': 0}", SPEED);
        assertLeaves("{'ms': {'a': 900}}", SPEED);
    }
}

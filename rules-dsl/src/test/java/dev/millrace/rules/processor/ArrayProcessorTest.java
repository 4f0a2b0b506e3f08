package dev.millrace.rules.processor;

import static dev.millrace.rules.Rules.assertLeaves;
import static dev.millrace.rules.Rules.assertMaps;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrayProcessorTest {
    private static final String HEADERS =
            "'s': [{'k': 'Accept', 'v': 1}, 'odd', {'k': 'User-Agent', 'v': 2}, {'k': 'Accept', 'v': 3}]";
    private static final String PAIRS = "'key_to_extract': 'k', 'value_to_extract': 'v'";

    private static String operation(String type, String members) {
        return "'type': 'array-processor', 'operation': {'type': '" + type + "', 'source': 's', " + members + "}";
    }

    @Test
    void appendCreatesOrExtendsTheArray() {
        assertMaps("{'s': 1}", operation("append", "'target': 't'"), "{'s': 1, 't': [1]}");
        assertMaps(
                "{'s': 1, 't': [0]}", operation("append", "'target': 't', 'preserve_source': false"), "{'t': [0, 1]}");
        assertMaps("{'s': 1, 't': 0}", operation("append", "'target': 't'"), "{'s': 1, 't': [0, 1]}");
    }

    @Test
    void lengthCountsOnlyArrays() {
        assertMaps("{'s': [5, 6]}", operation("length", "'target': 't'"), "{'s': [5, 6], 't': 2}");
        assertLeaves("{'s': 'ab'}", operation("length", "'target': 't'"));
    }

    @ParameterizedTest
    @CsvSource({"k:Accept, 1", "k:\"User-Agent\", 2", "k:(Host OR User*), 2", "k:Accept v:>1, 3", "k:Host, null"})
    void selectCopiesFromTheFirstMatch(String filter, String result) {
        assertMaps(
                "{" + HEADERS + "}",
                operation("select", "'target': 't', 'value_to_extract': 'v', 'filter': '" + filter + "'"),
                "{" + HEADERS + ", 't': " + result + "}");
    }

    @Test
    void keyValueMakesAnAttributeOfEachElement() {
        assertMaps(
                "{" + HEADERS + ", 'User-Agent': 0}",
                operation("key-value", PAIRS),
                "{" + HEADERS + ", 'Accept': 1, 'User-Agent': 0}");
        assertMaps(
                "{" + HEADERS + ", 't': {'Accept': 0, 'x': 0}}",
                operation("key-value", PAIRS + ", 'target': 't', 'override_on_conflict': true"),
                "{" + HEADERS + ", 't': {'Accept': 3, 'User-Agent': 2, 'x': 0}}");
    }
}

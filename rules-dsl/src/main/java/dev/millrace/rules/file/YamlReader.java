package dev.millrace.rules.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.definition.Problem;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Reads YAML as JSON values. Aliases and merge keys work, which they do not in Jackson's reader. A bare scalar is typed
 * only where JSON would type it, so {@code no}, {@code 007} and {@code 12:30} stay text.
 */
final class YamlReader {
    static final int MAX_VALUES = 1_000_000;
    static final int MAX_DEPTH = 200;
    private static final int MAX_PLACE = 300;
    private static final Pattern INTEGER = Pattern.compile("0|-?[1-9][0-9]{0,99}");
    private static final Pattern DECIMAL =
            Pattern.compile("-?(0|[1-9][0-9]{0,99})\\.[0-9]{1,99}([eE][-+]?[0-9]{1,3})?");
    private static final Pattern NO_BREAK_SPACE = Pattern.compile("(^ *-?|:)\u00A0");
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final String name;
    private final Map<String, Integer> lines = new HashMap<>();
    private int values;

    private YamlReader(String name) {
        this.name = name;
    }

    static LocatedDocument read(String name, String text) {
        YamlReader reader = new YamlReader(name);
        try {
            Node root = new Yaml(Documents.yamlOptions()).compose(new StringReader(text));
            return new LocatedDocument(
                    name, root == null ? NODES.nullNode() : reader.convert(root, "", 0), reader.lines);
        } catch (MarkedYAMLException e) {
            String context = e.getContext() == null ? "" : e.getContext() + ", ";
            throw reader.fault(
                    e.getProblemMark(), "not valid YAML: " + context + e.getProblem() + hint(text, e.getProblemMark()));
        } catch (YAMLException e) {
            throw new InvalidDefinitionException(name, "not valid YAML: " + e.getMessage());
        }
    }

    /** What pasting leaves behind. A no-break space cannot be seen, and makes the fault appear on a later line. */
    private static String hint(String text, Mark fault) {
        List<String> lines = text.lines().limit(fault.getLine() + 1L).toList();
        if (!lines.isEmpty() && lines.get(lines.size() - 1).startsWith("```")) {
            return ". Remove Markdown's ``` lines";
        }
        for (int line = lines.size(); line > 0; line--) {
            if (NO_BREAK_SPACE.matcher(lines.get(line - 1)).find()) {
                return ". Line " + line + " has a no-break space (U+00A0) where YAML needs a plain one";
            }
        }
        return "";
    }

    private JsonNode convert(Node node, String place, int depth) {
        lines.putIfAbsent(place, node.getStartMark().getLine() + 1);
        if (++values > MAX_VALUES || depth > MAX_DEPTH) {
            throw fault(
                    node.getStartMark(),
                    "the document expands to over " + MAX_VALUES + " values or " + MAX_DEPTH + " levels");
        }
        if (node instanceof SequenceNode sequence) {
            ArrayNode array = NODES.arrayNode();
            sequence.getValue()
                    .forEach(element ->
                            array.add(convert(element, within(place, "[" + array.size() + "]"), depth + 1)));
            return array;
        }
        return node instanceof MappingNode mapping
                ? convertMapping(mapping, place, depth)
                : convertScalar((ScalarNode) node);
    }

    private JsonNode convertMapping(MappingNode mapping, String place, int depth) {
        ObjectNode object = NODES.objectNode();
        Set<String> keys = new HashSet<>();
        for (NodeTuple member : mapping.getValue()) {
            if (!(member.getKeyNode() instanceof ScalarNode key)) {
                throw fault(member.getKeyNode().getStartMark(), "a key must be text");
            }
            String inner = within(place, key.getValue());
            lines.putIfAbsent(inner, key.getStartMark().getLine() + 1);
            JsonNode value = convert(member.getValueNode(), inner, depth + 1);
            if (key.getTag().equals(Tag.MERGE)) {
                for (JsonNode merged : value.isArray() ? value : List.of(value)) {
                    merged.forEachEntry(object::putIfAbsent);
                }
            } else if (keys.add(key.getValue())) {
                object.set(key.getValue(), value);
            } else {
                throw fault(key.getStartMark(), "the key \"" + key.getValue() + "\" appears twice");
            }
        }
        return object;
    }

    /** Places are cut off, so that a long key over many values does not cost their product. */
    private static String within(String place, String key) {
        return place.length() + key.length() > MAX_PLACE
                ? place
                : new Problem(key, "").within(place).place();
    }

    private static JsonNode convertScalar(ScalarNode scalar) {
        String text = scalar.getValue();
        if (scalar.getTag().equals(Tag.NULL)) {
            return NODES.nullNode();
        }
        if (!scalar.isPlain() || scalar.getTag().equals(Tag.STR)) {
            return NODES.textNode(text);
        }
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return NODES.booleanNode(text.equalsIgnoreCase("true"));
        }
        if (INTEGER.matcher(text).matches()) {
            return NODES.numberNode(new BigInteger(text));
        }
        // A decimal keeps its digits, in case it is read as text, like a version 1.10.
        return DECIMAL.matcher(text).matches() ? NODES.numberNode(new BigDecimal(text)) : NODES.textNode(text);
    }

    private InvalidDefinitionException fault(Mark at, String message) {
        return new InvalidDefinitionException(
                name + " line " + (at.getLine() + 1) + ", column " + (at.getColumn() + 1), message);
    }
}

package dev.millrace.rules.flow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.millrace.flowfiles.expression.Expression;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.event.Condition;
import dev.millrace.spelling.Spelling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The options of one plugin in a flow file. Scalars are coerced, variables are filled in, a lone value stands for a list
 * of one, and a key that nobody reads is a fault. A read never throws: it records the fault and returns a stand-in.
 */
public final class Options {
    private static final Pointer STAND_IN = Pointer.ofKey("message");

    private final JsonNode node;
    private final Definition definition;
    private final Variables variables;
    private final Set<String> unknownWhileChecking = new HashSet<>();

    private Options(JsonNode node, Definition definition, Variables variables) {
        this.node = node;
        this.definition = definition.refuseUnknownKeys();
        this.variables = variables;
    }

    /** The root of a document, whose reading ends with {@link #finish()}. */
    public static Options of(JsonNode node, Variables variables) {
        return new Options(body(node), Definition.of(body(node)), variables);
    }

    /** @throws InvalidDefinitionException with every fault of the document */
    public void finish() {
        definition.finish();
    }

    public Variables variables() {
        return variables;
    }

    /** Records a fault of a key, or of these options as a whole for the empty key. */
    public void problem(String key, String message) {
        if (!unknownWhileChecking.contains(key)) {
            definition.problem(key, message);
        }
    }

    /** Refuses options that the original plugin has and ours does not. */
    public void unsupported(String... keys) {
        for (String key : keys) {
            if (has(key)) {
                definition.problem(key, "this Data Prepper option is not supported");
            }
        }
    }

    /** Accepts options that cannot change any result here, such as the size of a pool that we do not have. */
    public void needless(String... keys) {
        definition.ignore(keys);
    }

    /** Whether the key has a value other than null. */
    public boolean has(String key) {
        return definition.has(key);
    }

    /** Whether the key is there, even if nothing follows it. */
    public boolean mentions(String key) {
        definition.ignore(key);
        return node.has(key);
    }

    /** The one of an option's several spellings that is used, or the first. */
    public String spelling(String... keys) {
        List<String> used = Arrays.stream(keys).filter(this::mentions).toList();
        if (used.size() > 1) {
            problem(used.get(1), "means the same as \"" + used.get(0) + "\"; give only one");
        }
        return used.isEmpty() ? keys[0] : used.get(0);
    }

    /** Records a fault if the key is absent, and returns the key. */
    public String required(String key) {
        if (!has(key)) {
            problem(key, "is required");
        }
        return key;
    }

    /** Records a fault of the second key if both are given. */
    public void notBoth(String first, String second) {
        if (has(first) && has(second)) {
            problem(second, "cannot be combined with " + first);
        }
    }

    /** Records a fault with this message if the key's value is an empty list. */
    public void notEmpty(String key, String message) {
        if (raw(key).isArray() && raw(key).isEmpty()) {
            problem(key, message);
        }
    }

    /** The keys of options that are a map. */
    public List<String> keys() {
        return definition.keys();
    }

    /** The value as written, or a missing node. */
    public JsonNode raw(String key) {
        definition.ignore(key);
        return node.path(key);
    }

    /** Reads a scalar with a parser, whose IllegalArgumentException becomes the key's fault. */
    public <T> T parsed(String key, Function<String, T> parser, T fallback) {
        return parsed(key, parser).orElse(fallback);
    }

    /** Reads a scalar in the same way, and is empty if the key is absent or faulty. */
    public <T> Optional<T> parsed(String key, Function<String, T> parser) {
        return has(key) ? parse(key, node.get(key), true, parser) : Optional.empty();
    }

    /** Like {@link #parsed}, for a pattern, expression or format string, where <code>${NAME}</code> has its own meaning. */
    public <T> Optional<T> compiled(String key, Function<String, T> compiler) {
        return has(key) ? parse(key, node.get(key), false, compiler) : Optional.empty();
    }

    public <T> List<T> parsedList(String key, Function<String, T> parser) {
        return list(key, (place, element) -> parse(place, element, true, parser));
    }

    public <T> List<T> compiledList(String key, Function<String, T> compiler) {
        return list(key, (place, element) -> parse(place, element, false, compiler));
    }

    /** Required text. */
    public String text(String key) {
        return text(required(key), node.path(key).asText(""));
    }

    public String text(String key, String fallback) {
        return parsed(key, text -> text, fallback);
    }

    public @Nullable String optionalText(String key) {
        return has(key) ? text(key) : null;
    }

    /** Empty if absent. */
    public List<String> texts(String key) {
        return parsedList(key, text -> text);
    }

    public boolean flag(String key, boolean fallback) {
        return parsed(key, Quantities::flag, fallback);
    }

    public int integer(String key, int fallback, int least, int most) {
        return parsed(key, text -> (int) Quantities.whole(text, least, most), fallback);
    }

    public double number(String key, double fallback) {
        return parsed(key, Quantities::number, fallback);
    }

    public Duration duration(String key, Duration fallback) {
        return parsed(key, text -> Quantities.duration(text, ""), fallback);
    }

    /** A duration that may also be a bare number of milliseconds. */
    public Duration millis(String key, Duration fallback) {
        return parsed(key, text -> Quantities.duration(text, "ms"), fallback);
    }

    /** A duration that may also be a bare number of seconds. */
    public Duration seconds(String key, Duration fallback) {
        return parsed(key, text -> Quantities.duration(text, "s"), fallback);
    }

    public long bytes(String key, long fallback) {
        return parsed(key, Quantities::bytes, fallback);
    }

    /** One of the choices, in any letter case. */
    public String choice(String key, Collection<String> choices, String fallback) {
        return parsed(key, text -> oneOf(text, choices), fallback);
    }

    /** One of an enum's constants, by its name in any letter case. */
    public <E extends Enum<E>> E choice(String key, E fallback) {
        Map<String, E> constants = new LinkedHashMap<>();
        for (E constant : fallback.getDeclaringClass().getEnumConstants()) {
            constants.put(constant.name().toLowerCase(Locale.ROOT), constant);
        }
        return constants.getOrDefault(choice(key, constants.keySet(), ""), fallback);
    }

    /** A required key of the event. */
    public Pointer pointer(String key) {
        return compiled(required(key), Pointer::parse).orElse(STAND_IN);
    }

    public Pointer pointer(String key, String fallback) {
        return compiled(key, Pointer::parse).orElseGet(() -> Pointer.parse(fallback));
    }

    public @Nullable Pointer optionalPointer(String key) {
        return has(key) ? pointer(key) : null;
    }

    public List<Pointer> pointers(String key) {
        return compiledList(key, Pointer::parse);
    }

    /** Holds for every event if the key is absent. */
    public Condition condition(String key) {
        return expression(key).map(Expression::asCondition).orElse(Condition.ALWAYS);
    }

    public Optional<Expression> expression(String key) {
        return compiled(key, Expression::compile);
    }

    /** A format string. */
    public Optional<Template> template(String key) {
        return compiled(key, text -> Template.compile(text, variables.environment()));
    }

    /** A format string that may also hold <code>%{date pattern}</code>, as the name of an index does. */
    public Optional<Template> datedTemplate(String key) {
        return compiled(key, text -> Template.compileDated(text, variables.environment()));
    }

    /** Nested options, which are empty if the key is absent. */
    public Options object(String key) {
        return nested(key, node.path(key), variables);
    }

    /** A list of nested options, which is empty if the key is absent. */
    public List<Options> objects(String key) {
        return list(key, (place, element) -> Optional.of(nested(place, element, variables)));
    }

    /** Options that are reported under this key, but have been put together from other parts of the file. */
    public Options nested(String key, JsonNode value, Variables with) {
        return new Options(body(value), definition.part(key, body(value)), with);
    }

    /** Reads {@code key: {NAME: options}}, as a codec or an action is written. Empty if absent or faulty. */
    public <T> Optional<T> plugin(String key, Map<String, Function<Options, T>> readers) {
        JsonNode value = raw(key);
        if (!has(key)) {
            return Optional.empty();
        }
        Options holder = nested(key, value.isTextual() ? named(value.asText()) : value, variables);
        holder.needless(holder.keys().toArray(String[]::new));
        if (holder.keys().size() != 1) {
            problem(key, "must name exactly one of " + String.join(", ", new TreeSet<>(readers.keySet())));
            return Optional.empty();
        }
        String name = holder.keys().get(0);
        return holder.parse(name, JsonNodeFactory.instance.textNode(name), false, text -> oneOf(text, readers.keySet()))
                .map(readers::get)
                .map(reader -> reader.apply(holder.object(name)));
    }

    private <T> List<T> list(String key, BiFunction<String, JsonNode, Optional<T>> reader) {
        List<T> values = new ArrayList<>();
        JsonNode value = raw(key);
        if (has(key) && !value.isArray()) {
            reader.apply(key, value).ifPresent(values::add);
        }
        for (int i = 0; value.isArray() && i < value.size(); i++) {
            String place = key + "[" + i + "]";
            reader.apply(place, value.get(i)).ifPresent(values::add);
            if (unknownWhileChecking.contains(place)) {
                unknownWhileChecking.add(key);
            }
        }
        return List.copyOf(values);
    }

    private <T> Optional<T> parse(String place, JsonNode value, boolean bareNames, Function<String, T> parser) {
        try {
            if (value.isContainerNode() || value.isNull()) {
                throw new IllegalArgumentException("must be a single value");
            }
            String text = variables.fill(value.asText(), bareNames);
            if (text == null) {
                unknownWhileChecking.add(place);
            }
            return Optional.ofNullable(text).map(parser);
        } catch (IllegalArgumentException | InvalidDefinitionException e) {
            problem(place, Objects.requireNonNullElse(e.getMessage(), "is not valid"));
            return Optional.empty();
        }
    }

    private static String oneOf(String text, Collection<String> choices) {
        return choices.stream()
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "unknown value \"" + text + "\"; " + Spelling.guessOr(text, choices, Spelling.oneOf(choices))));
    }

    private static JsonNode named(String name) {
        return JsonNodeFactory.instance.objectNode().putNull(name);
    }

    /** A plugin without options is written with nothing after its name, or with an empty text. */
    private static JsonNode body(JsonNode value) {
        boolean empty = value.isMissingNode()
                || value.isNull()
                || value.isTextual() && value.asText().isEmpty();
        return empty ? JsonNodeFactory.instance.objectNode() : value;
    }
}

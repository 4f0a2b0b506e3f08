package dev.millrace.flowfiles.logstash.filter;

import dev.millrace.flowfiles.logstash.event.FieldFormat;
import dev.millrace.flowfiles.logstash.event.FieldReference;
import dev.millrace.flowfiles.logstash.event.RubyValues;
import dev.millrace.flowfiles.processor.Strings;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.processor.GrowthLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Logstash's {@code mutate} filter. Its actions run in a fixed order, and one that fails ends the filter. */
public final class MutateFilter extends LogstashFilter {
    private static final Pattern SPACES = Pattern.compile("\\s++");

    /** Other control characters, such as the escape of a colour code, are not stripped. */
    private static final CharacterClass BLANKS = new CharacterClass("\\s\0");

    private final List<BiConsumer<Event, Context>> actions = new ArrayList<>();

    public MutateFilter(Options options) {
        super(options, "_mutate_error");
        addSetters(options, "coerce", (field, event) -> field.isIn(event) && field.get(event) == null);
        addEach(Settings.pairs(options, "rename", FieldFormat::field, FieldFormat::field), MutateFilter::rename);
        addSetters(options, "update", FieldReference::isIn);
        addSetters(options, "replace", (field, event) -> true);
        addEach(
                Settings.pairs(options, "convert", FieldReference::parse, Settings.oneOf(Conversions.OF_MUTATE)),
                MutateFilter::convert);
        addSubstitutions(options);
        addTextChanges(options, "uppercase", text -> text.toUpperCase(Locale.ROOT));
        addTextChanges(options, "capitalize", RubyValues::capitalize);
        addTextChanges(options, "lowercase", text -> text.toLowerCase(Locale.ROOT));
        addTextChanges(options, "strip", BLANKS::trimFrom);
        addEach(Settings.pairs(options, "split", FieldReference::parse, separator -> separator), MutateFilter::split);
        addEach(Settings.pairs(options, "join", FieldReference::parse, separator -> separator), MutateFilter::join);
        addEach(Settings.lists(options, "merge", FieldReference::parse, FieldReference::parse), MutateFilter::merge);
        addEach(Settings.pairs(options, "copy", FieldReference::parse, FieldReference::parse), MutateFilter::copy);
    }

    @FunctionalInterface
    private interface PairAction<K, V> {
        void apply(K key, V value, Event event);
    }

    @Override
    boolean apply(Event event, Context context) {
        for (int i = 0; i < actions.size(); i++) {
            actions.get(i).accept(event, context);
        }
        return true;
    }

    private <K, V> void addEach(List<Map.Entry<K, V>> pairs, PairAction<K, V> action) {
        for (Map.Entry<K, V> pair : pairs) {
            actions.add((event, context) -> action.apply(pair.getKey(), pair.getValue(), event));
        }
    }

    private void addSetters(Options options, String key, BiPredicate<FieldReference, Event> applies) {
        addEach(Settings.pairs(options, key, FieldReference::parse, FieldFormat::compile), (field, value, event) -> {
            if (applies.test(field, event)) {
                field.set(event, value.render(event));
            }
        });
    }

    private void addTextChanges(Options options, String key, UnaryOperator<String> change) {
        for (FieldReference field : options.compiledList(key, FieldReference::parse)) {
            actions.add((event, context) -> changeTexts(field, change, event));
        }
    }

    private void addSubstitutions(Options options) {
        List<String> triples = Settings.texts(options, "gsub");
        try {
            if (triples.size() % 3 != 0) {
                throw new IllegalArgumentException("needs a field, a regex and a replacement, for each field");
            }
            for (int i = 0; i < triples.size(); i += 3) {
                FieldReference field = FieldReference.parse(triples.get(i));
                Substitution substitution = new Substitution(triples.get(i + 1), triples.get(i + 2));
                actions.add((event, context) ->
                        changeTexts(field, text -> substitution.apply(text, event, context), event));
            }
        } catch (IllegalArgumentException e) {
            options.problem("gsub", String.valueOf(e.getMessage()));
        }
    }

    private static void changeTexts(FieldReference field, UnaryOperator<String> change, Event event) {
        Object value = field.get(event);
        if (value instanceof String text) {
            field.set(event, change.apply(text));
        } else if (value instanceof List<?> list) {
            field.set(event, mapped(list, element -> element instanceof String text ? change.apply(text) : element));
        }
    }

    private static List<@Nullable Object> mapped(List<?> list, UnaryOperator<Object> change) {
        List<@Nullable Object> changed = new ArrayList<>(list.size());
        list.forEach(element -> changed.add(element == null ? null : change.apply(element)));
        return changed;
    }

    /** The field is removed first, so that it can move into an object of its own name. */
    private static void rename(
            Function<Event, FieldReference> oldName, Function<Event, FieldReference> newName, Event event) {
        FieldReference from = oldName.apply(event);
        FieldReference to = newName.apply(event);
        Object value = from.remove(event);
        if (value == null) {
            return;
        }
        try {
            if (value instanceof Tree || value instanceof List) {
                // This throws if the value would lie too deep.
                GrowthLimit.sizeOf(value, to.keys().size());
            }
            to.set(event, value);
        } catch (RuntimeException e) {
            from.set(event, value);
            throw e;
        }
    }

    private static void convert(FieldReference field, UnaryOperator<Object> conversion, Event event) {
        Object value = field.get(event);
        if (value != null && !(value instanceof Tree)) {
            field.set(event, value instanceof List<?> list ? mapped(list, conversion) : conversion.apply(value));
        }
    }

    /** A single space stands for any run of white space. Empty pieces at the end are left out. */
    private static void split(FieldReference field, String separator, Event event) {
        if (!(field.get(event) instanceof String text)) {
            return;
        }
        List<String> pieces = new ArrayList<>();
        if (separator.equals(" ")) {
            SPACES.splitAsStream(text).filter(piece -> !piece.isEmpty()).forEach(pieces::add);
        } else if (separator.isEmpty()) {
            text.codePoints().forEach(character -> pieces.add(Character.toString(character)));
        } else {
            pieces.addAll(Strings.split(text, separator));
        }
        while (!pieces.isEmpty() && pieces.get(pieces.size() - 1).isEmpty()) {
            pieces.remove(pieces.size() - 1);
        }
        field.set(event, pieces);
    }

    private static void join(FieldReference field, String separator, Event event) {
        if (field.get(event) instanceof List<?> list) {
            GrowthLimit.admit(event, (long) list.size() * separator.length());
            field.set(event, RubyValues.join(list, separator));
        }
    }

    /** Two objects give an object, and two other values a list. An object and anything else stay apart. */
    private static void merge(FieldReference into, List<FieldReference> sources, Event event) {
        for (FieldReference source : sources) {
            Object old = into.get(event);
            Object added = source.get(event);
            if (old instanceof Tree != added instanceof Tree) {
                continue;
            }
            Object copy = added == null ? null : admittedCopy(added, into, event);
            if (old instanceof Tree object && copy instanceof Tree members) {
                into.set(event, object.writable().putAll(members));
            } else {
                List<@Nullable Object> merged = RubyValues.toList(old);
                merged.addAll(RubyValues.toList(copy));
                into.set(event, merged);
            }
        }
    }

    private static void copy(FieldReference from, FieldReference to, Event event) {
        Object value = from.get(event);
        if (value != null) {
            to.set(event, admittedCopy(value, to, event));
        }
    }

    private static Object admittedCopy(Object value, FieldReference destination, Event event) {
        GrowthLimit.admit(event, value, destination.keys().size());
        return Tree.copyOf(value);
    }
}

package dev.millrace.flowfiles.grok;

import com.google.common.collect.Maps;
import dev.millrace.grok.logstash.LogstashPattern;
import dev.millrace.grok.logstash.PatternLibrary;
import dev.millrace.grok.regex.Regex;
import dev.millrace.grok.regex.RegexInput;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Condition;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.rules.flow.Pointer;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.processor.Processor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Data Prepper's {@code grok}. */
public final class GrokProcessor implements Processor {
    private static final String ATTEMPTS = "_total_grok_patterns_attempted";
    private static final String MILLIS = "_total_grok_processing_time";

    private record Field(Pointer key, List<GrokMatch> patterns) {}

    private final List<Field> fields = new ArrayList<>();
    private final Condition when;
    private final boolean breakOnMatch;
    private final boolean measured;
    private final @Nullable Pointer target;
    private final List<String> failureTags;
    private final List<String> timeoutTags;
    private final LongAdder matches;
    private final LongAdder mismatches;
    private final LongAdder timeouts;

    /** @param known the standard patterns and those of {@code patterns_directories}, which the caller has read */
    public GrokProcessor(Options options, PatternLibrary known, Function<String, LongAdder> counters) {
        when = options.condition("grok_when");
        breakOnMatch = options.flag("break_on_match", true);
        measured = options.flag(options.spelling("performance_metadata", "include_performance_metadata"), false);
        target = options.optionalPointer("target_key");
        failureTags = options.texts("tags_on_match_failure");
        List<String> onTimeout = options.texts("tags_on_timeout");
        timeoutTags = onTimeout.isEmpty() ? failureTags : onTimeout;
        // A match is limited by steps rather than time, so a result does not depend on how busy the machine is.
        options.integer("timeout_millis", 0, 0, Integer.MAX_VALUE);
        matches = counters.apply("grokProcessingMatch");
        mismatches = counters.apply("grokProcessingMismatch");
        timeouts = counters.apply("grokProcessingTimeouts");
        readFields(options, known.with(definitions(options.object("pattern_definitions"))));
    }

    private static Map<String, String> definitions(Options options) {
        return Maps.toMap(
                options.keys(),
                name -> options.compiled(options.required(name), text -> text).orElse(""));
    }

    private void readFields(Options options, PatternLibrary library) {
        boolean namedOnly = options.flag("named_captures_only", true);
        boolean keepEmpty = options.flag("keep_empty_captures", false);
        List<Pointer> overwritten = options.pointers("keys_to_overwrite");
        Options match = options.object(options.required("match"));
        for (String key : match.keys()) {
            List<GrokMatch> patterns = match.compiledList(
                    match.required(key),
                    text -> new GrokMatch(LogstashPattern.compile(text, library, namedOnly), overwritten, keepEmpty));
            try {
                fields.add(new Field(Pointer.parse(key), patterns));
            } catch (IllegalArgumentException e) {
                match.problem(key, String.valueOf(e.getMessage()));
            }
        }
    }

    @Override
    public boolean process(Event event, Context context) {
        if (!when.test(event)) {
            return false;
        }
        long started = measured ? System.nanoTime() : 0;
        Tree into = target == null ? event.attributes() : new Tree();
        Regex.Result result = search(event, into, context);
        if (target != null) {
            target.set(event.attributes(), into);
        }
        if (measured) {
            add(event, MILLIS, (System.nanoTime() - started) / 1_000_000);
        }
        if (result == Regex.Result.MATCHED) {
            matches.increment();
            return true;
        }
        boolean timedOut = result == Regex.Result.EXHAUSTED;
        (timedOut ? timeouts : mismatches).increment();
        (timedOut ? timeoutTags : failureTags).forEach(event::addTag);
        return false;
    }

    private Regex.Result search(Event event, Tree into, Context context) {
        // Every pattern sees the event as it came, whatever an earlier one has captured.
        Tree original = breakOnMatch || fields.size() == 1
                ? event.attributes()
                : event.attributes().copy();
        Regex.Result result = Regex.Result.NO_MATCH;
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            Object value = field.key.get(original);
            String text = value == null || value instanceof Tree || value instanceof List ? "" : value.toString();
            Regex.Result found = text.isBlank()
                    ? Regex.Result.NO_MATCH
                    : search(field.patterns, context.regexInput().reset(text), event, into);
            if (found == Regex.Result.EXHAUSTED || (found == Regex.Result.MATCHED && breakOnMatch)) {
                return found;
            }
            result = found == Regex.Result.MATCHED ? found : result;
        }
        return result;
    }

    private Regex.Result search(List<GrokMatch> patterns, RegexInput input, Event event, Tree into) {
        Regex.Result result = Regex.Result.NO_MATCH;
        for (int i = 0; i < patterns.size(); i++) {
            if (measured) {
                add(event, ATTEMPTS, 1);
            }
            Regex.Result found = patterns.get(i).apply(input, event, into);
            if (found == Regex.Result.EXHAUSTED || (found == Regex.Result.MATCHED && breakOnMatch)) {
                return found;
            }
            result = found == Regex.Result.MATCHED ? found : result;
        }
        return result;
    }

    private static void add(Event event, String key, long amount) {
        event.metadata().put(key, amount + (event.metadata().get(key) instanceof Long before ? before : 0));
    }
}

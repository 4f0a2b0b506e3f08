package dev.millrace.rules.processor;

import dev.millrace.grok.Grok;
import dev.millrace.grok.GrokException;
import dev.millrace.grok.GrokFault;
import dev.millrace.grok.GrokInput;
import dev.millrace.grok.GrokRule;
import dev.millrace.grok.GrokRule.Outcome;
import dev.millrace.grok.value.Values;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.statistics.ExhaustionWatch;
import dev.millrace.rules.statistics.Meter;
import dev.millrace.rules.trace.Tracer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Extracts attributes from text with the first grok rule that matches all of it. */
final class GrokParser implements Processor {
    private static final int LONGEST_SAMPLE = 5_000;
    private static final int CAPTURES_MEASURED_ABOVE = 1 << 20;

    private final Source source;
    private final boolean readsMessage;
    private final boolean readsHeader;
    private final Grok grok;
    private final Rule[] rules;

    private record Rule(GrokRule pattern, long groups, Meter meter, ExhaustionWatch watch) {}

    private GrokParser(Source source, boolean readsHeader, Grok grok, List<Rule> rules) {
        this.source = source;
        this.readsMessage = source.isMessage();
        this.readsHeader = readsHeader && readsMessage;
        this.grok = grok;
        this.rules = rules.toArray(Rule[]::new);
    }

    static Processor compile(Definition definition, Compilation compilation) {
        Source source = new Source(definition.text("source", "message"));
        // Datadog has no such key, so it is not filled in where it is left out.
        boolean readsHeader = !definition.has("ignore_header") || !definition.flag("ignore_header", false);
        checkSamples(definition, compilation.limits());
        Definition texts = definition.object("grok");
        Grok grok = compileRules(texts);
        if (grok == null) {
            return Processors.NONE;
        }
        int most = compilation.limits().rulesPerGrokParser();
        if (grok.rules().size() > most) {
            texts.problem("match_rules", Limits.refusal(grok.rules().size(), "rules", most, "rules_per_grok_parser"));
        }
        List<Rule> rules = new ArrayList<>();
        for (GrokRule rule : grok.rules()) {
            Meter meter = compilation.ruleMeter(texts.placeOf("match_rules[" + rule.name() + "]"), rule.name());
            if (meter.label().enabled()) {
                rules.add(new Rule(rule, rule.regex().groupCount(), meter, compilation.watch(meter)));
            }
        }
        return new GrokParser(source, readsHeader, grok, rules);
    }

    private static @Nullable Grok compileRules(Definition texts) {
        String matchRules = texts.nonBlankText("match_rules");
        String supportRules = texts.text("support_rules", "");
        try {
            return matchRules.isBlank() ? null : Grok.compile(matchRules, supportRules);
        } catch (GrokException e) {
            for (GrokFault fault : e.faults()) {
                String key = fault.inSupportRules() ? "support_rules" : "match_rules";
                texts.problem(key + " line " + fault.line() + ", column " + fault.column(), fault.message());
            }
            return null;
        }
    }

    private static void checkSamples(Definition definition, Limits limits) {
        List<String> samples = definition.texts("samples", List.of());
        int most = limits.samplesPerGrokParser();
        if (samples.size() > most) {
            definition.problem("samples", Limits.refusal(samples.size(), "samples", most, "samples_per_grok_parser"));
        }
        for (int i = 0; i < samples.size(); i++) {
            if (samples.get(i).length() > LONGEST_SAMPLE) {
                definition.problem("samples[" + i + "]", "cannot be longer than " + LONGEST_SAMPLE + " characters");
            }
        }
    }

    @Override
    public boolean process(Event event, Context context) {
        String message = readsMessage ? event.messageWithoutHeader() : null;
        String text = message == null ? Values.text(source.get(event)) : message;
        String line = readsHeader ? event.lineWithHeader() : null;
        String longest = line == null ? text : line;
        if (longest == null) {
            return false;
        }
        GrowthLimit.admit(event, longest.length());
        if (text != null) {
            context.grokInput().reset(text);
        }
        if (line != null) {
            context.headerInput().reset(line);
        }
        for (Rule rule : rules) {
            // Datadog leaves headers in the message.
            // A rule for such lines often matches the bare text too, but wrongly.
            if (line != null && matches(rule, context.headerInput(), line.length(), text == null, event, context)) {
                event.setMessage(line);
                return true;
            }
            if (text != null && matches(rule, context.grokInput(), text.length(), true, event, context)) {
                return true;
            }
        }
        event.grow(-longest.length());
        Tracer tracer = context.tracer();
        if (tracer != null) {
            grok.explain(text == null ? longest : text).ifPresent(tracer::noRuleMatched);
        }
        return false;
    }

    /** @param countsMiss false if the rule has another try at this log, so that its statistics see the log once */
    private static boolean matches(
            Rule rule, GrokInput input, int length, boolean countsMiss, Event event, Context context) {
        if (rule.groups() * length > CAPTURES_MEASURED_ABOVE) {
            admitOverlap(rule, input, length, event);
        }
        Meter meter = rule.meter();
        long[] counts = context.countsFor(meter);
        long start = context.isTimed() ? System.nanoTime() : 0;
        Outcome outcome = rule.pattern().match(input, event.attributes(), event);
        if (context.isTimed()) {
            meter.addTimeSince(counts, start);
        }
        if (outcome == Outcome.MATCHED) {
            meter.count(counts, true);
            context.countGrokMatch();
            Tracer tracer = context.tracer();
            if (tracer != null) {
                tracer.ruleMatched(
                        rule.pattern().name(), rule.pattern().spans(input).orElse(List.of()));
            }
        } else if (outcome == Outcome.EXHAUSTED) {
            meter.countFailure(counts);
            event.flag("grok_budget_exhausted:" + rule.pattern().name());
            if (context.isCounted()) {
                rule.watch().exhausted();
            }
        } else if (countsMiss) {
            meter.count(counts, false);
        }
        return outcome == Outcome.MATCHED;
    }

    /** Captures can overlap, so many of them on a long text are measured before any is copied. */
    private static void admitOverlap(Rule rule, GrokInput input, int length, Event event) {
        long captured = 0;
        for (GrokRule.Span span : rule.pattern().spans(input).orElse(List.of())) {
            captured += span.end() - span.start();
        }
        GrowthLimit.admit(event, Math.max(0, captured - length));
    }
}

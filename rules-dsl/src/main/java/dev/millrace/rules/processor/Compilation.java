package dev.millrace.rules.processor;

import dev.millrace.rules.geo.GeoDatabase;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.statistics.Counters;
import dev.millrace.rules.statistics.ExhaustionWatch;
import dev.millrace.rules.statistics.Meter;
import dev.millrace.rules.table.ReferenceTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the processors of one pipeline share while they are compiled. */
public final class Compilation {
    private final Limits limits;
    private final GeoDatabase geo;
    private final Function<String, @Nullable ReferenceTable> tables;
    private final Counters counters;
    private final Set<String> disabledRules;
    private final List<ExhaustionWatch> watches = new ArrayList<>();
    private final Deque<Meter> enclosing = new ArrayDeque<>();
    private int meters;
    private long lookupBytes;

    /** @param disabledRules the places of grok rules that are not to be tried */
    public Compilation(
            Limits limits,
            GeoDatabase geo,
            Function<String, @Nullable ReferenceTable> tables,
            Counters counters,
            Set<String> disabledRules) {
        this.limits = limits;
        this.geo = geo;
        this.tables = tables;
        this.counters = counters;
        this.disabledRules = disabledRules;
    }

    /** One for each grok rule compiled so far. */
    public List<ExhaustionWatch> watches() {
        return List.copyOf(watches);
    }

    /** Compiles a processor, with whatever it holds as its children in the statistics. */
    public Step step(Meter.Label label, Supplier<Processor> compiler) {
        Meter meter = meter(label);
        enclosing.push(meter);
        String pipeline = enclosing.getLast().label().name();
        Step step = new Step(compiler.get(), meter, "processor_failed:" + pipeline + ":" + label.place());
        enclosing.pop();
        return step;
    }

    Limits limits() {
        return limits;
    }

    GeoDatabase geo() {
        return geo;
    }

    Function<String, @Nullable ReferenceTable> tables() {
        return tables;
    }

    /** How many steps hold the one that is being compiled. */
    int depth() {
        return enclosing.size() - 1;
    }

    Meter ruleMeter(String place, String name) {
        return meter(new Meter.Label(place, "grok-rule", name, !disabledRules.contains(place)));
    }

    ExhaustionWatch watch(Meter rule) {
        ExhaustionWatch watch = new ExhaustionWatch(rule);
        watches.add(watch);
        return watch;
    }

    /** Returns the size of all lookup tables so far. */
    long addLookupBytes(long bytes) {
        lookupBytes += bytes;
        return lookupBytes;
    }

    private Meter meter(Meter.Label label) {
        Meter meter = new Meter(counters, meters++, label);
        if (!enclosing.isEmpty()) {
            enclosing.element().addChild(meter);
        }
        return meter;
    }
}

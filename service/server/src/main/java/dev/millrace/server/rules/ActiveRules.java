package dev.millrace.server.rules;

import com.google.common.base.Suppliers;
import dev.millrace.integrations.Integration;
import dev.millrace.integrations.Library;
import dev.millrace.integrations.RulesWithLibrary;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.RulesVersion;
import dev.millrace.rules.definition.FilterContext;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.limits.DistinctTags;
import dev.millrace.rules.limits.EventLimits;
import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.pipeline.Pipeline;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.rules.pipeline.RuleSet;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.unit.Units;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** One version of an organization's rules, compiled. A batch uses one from start to end. */
public final class ActiveRules implements RulesVersion {
    private final RuleStore.Version version;
    private final Limits configuredLimits;
    private final Resources resources;
    private final FilterContext storedFilters;
    private final Supplier<List<StoredFilters.Fault>> faultyFilters;
    private final DistinctTags distinctTags;
    private final PendingIntegrations pending;
    private final Map<String, Pipeline> pipelines = new LinkedHashMap<>();
    private final Map<Setting<?>, Object> settings = new ConcurrentHashMap<>();
    private final RuleSet ruleSet;
    private final RulesWithLibrary withLibrary;
    private final EventLimits eventLimits;

    private ActiveRules(
            RuleStore.Version version,
            Limits configuredLimits,
            Resources resources,
            DistinctTags distinctTags,
            PendingIntegrations pending,
            BiFunction<StoredPipeline, Resources, Pipeline> compiler) {
        this.version = version;
        this.configuredLimits = configuredLimits;
        Units units = version.document().get(Facets.SETTING).units();
        this.storedFilters = new FilterContext(units, query -> true);
        this.faultyFilters = Suppliers.memoize(() -> new StoredFilters(version.document()).faults());
        this.resources = resources.with(new FilterContext(units, this::holdsFaultyFilter));
        this.distinctTags = distinctTags;
        this.pending = pending;
        for (StoredPipeline stored : version.document().pipelines()) {
            Resources allowed =
                    get(LookupReach.SETTING).limit(LookupReach.pipeline(stored.id()), resources.with(storedFilters));
            pipelines.put(stored.id(), compiler.apply(stored, allowed));
        }
        Limits limits = configuredLimits.overriddenBy(get(Setting.LIMIT_OVERRIDES));
        this.ruleSet = new RuleSet(
                get(Setting.PREPROCESSING), get(Setting.TIME_ZONES), List.copyOf(pipelines.values()), limits);
        this.withLibrary = new RulesWithLibrary(
                ruleSet,
                Library.bundled(),
                integration -> Optional.of(integration).filter(this::awaits).map(pending::add));
        this.eventLimits = new EventLimits(
                limits, distinctTags, get(Facets.SETTING).fields().paths());
    }

    static ActiveRules initial(Limits configuredLimits, Resources resources) {
        RuleStore.Version empty = new RuleStore.Version(0, RuleDocument.EMPTY);
        return new ActiveRules(
                empty,
                configuredLimits,
                resources,
                new DistinctTags(),
                new PendingIntegrations(resources),
                ActiveRules::compile);
    }

    /** Compiles another version. A pipeline that has not changed is kept, and with it its statistics. */
    ActiveRules next(RuleStore.Version other) {
        if (other.number() == number()) {
            return this;
        }
        LookupReach reach = other.document().get(LookupReach.SETTING);
        return new ActiveRules(
                other,
                configuredLimits,
                resources,
                distinctTags,
                pending,
                (stored, next) -> reuseOrCompile(stored, next, reach));
    }

    /** A document compiled afresh, to try it out: it shares no statistics with these rules, and installs nothing. */
    public ActiveRules apart(RuleDocument document) {
        return new ActiveRules(
                new RuleStore.Version(number(), document),
                configuredLimits,
                resources,
                new DistinctTags(),
                new PendingIntegrations(resources),
                ActiveRules::compile);
    }

    RuleStore.Version version() {
        return version;
    }

    /** The rules that a batch's logs were processed with. They are the same for all of them. */
    public static ActiveRules of(List<Outcome> batch) {
        return (ActiveRules) batch.get(0).rules();
    }

    @Override
    public long number() {
        return version.number();
    }

    public RuleDocument document() {
        return version.document();
    }

    /** The compiled pipelines in their order, by id. */
    public Map<String, Pipeline> pipelines() {
        return Collections.unmodifiableMap(pipelines);
    }

    /** A setting, compiled once for this version. */
    @SuppressWarnings("unchecked")
    public <T> T get(Setting<T> setting) {
        return (T) settings.computeIfAbsent(
                setting, wanted -> wanted.compile().apply(document().json(wanted), storedFilters));
    }

    /** Preprocessing and the pipelines, with the integration pipeline that this log may be the first to call for. */
    public Event process(RawLog log, Context context) {
        return withLibrary.process(log, context);
    }

    /** Whether a log of this integration's source would have it installed. */
    public boolean awaits(Integration integration) {
        return get(Setting.INTEGRATIONS).autoInstall()
                && document().original(integration.name()).isEmpty()
                && document().clonesOf(integration.name()).findAny().isEmpty();
    }

    public PendingIntegrations pending() {
        return pending;
    }

    /** Only the stored pipelines. Logs go through {@link #process}. */
    public RuleSet ruleSet() {
        return ruleSet;
    }

    public Limits limits() {
        return ruleSet.limits();
    }

    public EventLimits eventLimits() {
        return eventLimits;
    }

    /** What is compiled with these is refused for a filter that cannot be honoured, unless that is stored already. */
    public Resources resources() {
        return resources;
    }

    public Units units() {
        return storedFilters.units();
    }

    /** How the query of a single request is read, such as that of a preview. */
    public FilterContext requestFilters() {
        return FilterContext.strict(units());
    }

    /** The filters that would be refused if they were new. They run with the faulty terms taken literally. */
    public List<StoredFilters.Fault> faultyFilters() {
        return faultyFilters.get();
    }

    private boolean holdsFaultyFilter(String query) {
        return faultyFilters().stream().anyMatch(fault -> fault.query().equals(query));
    }

    private Pipeline reuseOrCompile(StoredPipeline stored, Resources next, LookupReach nextReach) {
        String rule = LookupReach.pipeline(stored.id());
        if (!next.filters().units().equals(units())
                || !nextReach.of(rule).equals(get(LookupReach.SETTING).of(rule))) {
            return compile(stored, next);
        }
        if (document().holds(stored)) {
            return Objects.requireNonNull(pipelines.get(stored.id())).withDisabledRules(stored.disabledRules());
        }
        // A pipeline that ran before it was installed keeps the counts of those logs.
        return pending.waiting().values().stream()
                .filter(early -> stored.isReadOnly()
                        && stored.disabledRules().isEmpty()
                        && early.definition().equals(stored.definition()))
                .findFirst()
                .orElseGet(() -> compile(stored, next));
    }

    /** Limits are checked on saving. What was saved keeps running when they are lowered. */
    private static Pipeline compile(StoredPipeline stored, Resources resources) {
        Pipeline pipeline = Pipeline.compile(stored.definition(), Limits.NONE, resources);
        return stored.disabledRules().isEmpty() ? pipeline : pipeline.withDisabledRules(stored.disabledRules());
    }
}

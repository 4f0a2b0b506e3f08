package dev.millrace.logs.routing;

import dev.millrace.logs.Branches;
import dev.millrace.logs.DirectEvents;
import dev.millrace.logs.Fate;
import dev.millrace.logs.Origin;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.Reject;
import dev.millrace.logs.RejectReason;
import dev.millrace.logs.StreamId;
import dev.millrace.logs.routing.RoutingRules.Target;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.ProcessedLogs;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.event.SendingOption;
import dev.millrace.rules.masking.Masker;
import dev.millrace.rules.processor.Context;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Received;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides the fate of logs under one version of an organization's rules: pipelines, masking, limits, the choice of an
 * index, and users' flows. It stores nothing, and serves one thread.
 */
public final class LogRouter {
    private static final Logger LOG = LoggerFactory.getLogger(LogRouter.class);
    private static final BiConsumer<FlowNode.TableEnd, Event> NO_TABLES = (table, row) -> {};

    final RoutingRules rules;
    final Context context;
    final MaskingAndLimits maskingAndLimits;
    private final Map<StreamId, Target> targets = new HashMap<>();
    private final Map<Index, Target> indexTargets = new HashMap<>();

    /**
     * @param context an uncounted one keeps the logs out of the statistics
     * @param dateWindow whether a shipper's log that is dated too far from its receive time becomes a reject
     */
    public LogRouter(RoutingRules rules, Masker masker, Context context, boolean dateWindow) {
        this.rules = rules;
        this.context = context;
        this.maskingAndLimits = new MaskingAndLimits(
                masker, rules.eventLimits(), rules.version().number(), dateWindow);
        context.setKeepsInputs(masker.hasRules());
    }

    public Batch<Outcome> apply(Batch<Received> batch) {
        List<Outcome> outcomes = new ArrayList<>(batch.items().size());
        batch.items().forEach(received -> outcomes.add(apply(received)));
        return batch.with(outcomes);
    }

    /** Takes a log in at its {@link Origin}. It never throws: a log that breaks something becomes a reject. */
    public Outcome apply(Received received) {
        int length = received.log().length();
        boolean tooLarge = length > rules.largestLog();
        String fault = received.log().shipper().fault();
        if (fault != null) {
            return unprocessed(reject(received, tooLarge ? RejectReason.TOO_LARGE : RejectReason.UNREADABLE, fault));
        }
        try {
            Origin origin = Origin.of(received);
            if (origin instanceof Origin.Stream direct) {
                return into(direct.stream(), received, DirectEvents.decode(received));
            } else if (origin instanceof Origin.ScheduledFlow scheduled) {
                return replayRow(scheduled.flow(), received);
            } else if (origin instanceof Origin.Archive archive) {
                return restore(archive.index(), received, DirectEvents.decode(received), false);
            } else if (tooLarge) {
                String detail = "The log has " + length + " bytes, over the limit of " + rules.largestLog()
                        + "; the setting limits.intake_log_bytes raises it";
                return unprocessed(reject(received, RejectReason.TOO_LARGE, detail));
            }
            return process(received);
        } catch (RuntimeException | StackOverflowError e) {
            return unprocessed(failure(received, e));
        }
    }

    /** Puts one of the {@link DirectEvents} into a stream, by way of that stream's real-time flow. */
    public Outcome into(StreamId stream, Received received, Event event) {
        return enter(
                received,
                event,
                stream.label(),
                NO_TABLES,
                traversal -> traversal.enter(target(stream), event, "", ""));
    }

    /** Like {@link #into}, from the start of a scheduled flow. */
    public Outcome through(
            FlowGraph flow, Received received, Event event, BiConsumer<FlowNode.TableEnd, Event> tables) {
        return enter(
                received,
                event,
                "",
                tables,
                traversal -> traversal.follow(flow, null, event, flow.run(event, true, context)));
    }

    /**
     * Puts a log from an archive into an index. The index's filters and its flow play no part, since they may be what kept
     * the log out.
     *
     * @param masked whether today's masking rules have been applied to it. A second pass would hash its hashes
     */
    public Outcome restore(String index, Received received, Event event, boolean masked) {
        try {
            MaskingAndLimits.Result checked = masked
                    ? maskingAndLimits.applyLimits(received, received.log().length(), event)
                    : maskingAndLimits.apply(received, event);
            Reject refusal = target(StreamId.index(index)).index() == null
                    ? reject(received, RejectReason.UNUSABLE_STREAM, "The index " + index + " has been deleted")
                    : checked.refusal();
            return refusal == null
                    ? Outcome.indexed(
                            received,
                            rules.version(),
                            new Outcome.Document(event, index, rules.eventLimits(), rules.facets()),
                            checked.reject())
                    : Outcome.rejected(refusal, rules.version(), index);
        } catch (RuntimeException | StackOverflowError e) {
            return Outcome.rejected(failure(received, e), rules.version(), index);
        }
    }

    Target target(StreamId stream) {
        return targets.computeIfAbsent(stream, rules::target);
    }

    private Outcome process(Received received) {
        Event processed = received.log().shipper().asks(SendingOption.READ_PROCESSED)
                ? ProcessedLogs.recognise(received.log())
                : null;
        Event event = processed == null ? rules.process(received.log(), context) : processed;
        MaskingAndLimits.Result checked = maskingAndLimits.apply(received, event);
        Reject refusal = checked.refusal();
        if (refusal != null && refusal.reason() == RejectReason.MASKING_FAILED) {
            return unprocessed(refusal);
        }
        Index index = rules.indexFor(event);
        String name = index == null ? "" : index.name();
        Outcome outcome = refusal == null
                ? Outcome.indexed(
                        received,
                        rules.version(),
                        new Outcome.Document(event, name, rules.eventLimits(), rules.facets()),
                        checked.reject())
                : Outcome.rejected(refusal, rules.version(), name);
        if (index == null) {
            return outcome.excluded(Fate.Exclusion.NO_INDEX);
        } else if (index.excludes(event, received.id())) {
            return outcome.excluded(Fate.Exclusion.EXCLUSION_FILTER);
        }
        return refusal == null ? applyFlowOf(index, outcome, event, checked) : outcome;
    }

    private Outcome applyFlowOf(Index index, Outcome indexed, Event event, MaskingAndLimits.Result checked) {
        Target source = indexTargets.get(index);
        if (source == null) {
            source = target(StreamId.index(index.name()));
            indexTargets.put(index, source);
        }
        FlowGraph flow = source.flow();
        if (flow == null) {
            return indexed;
        }
        FlowGraph.Run run = flow.run(event, true, context);
        // This is true of most logs, and saves building the outcome again.
        if (leavesUnchanged(run, event, source.id())) {
            return indexed.with(
                    new Branches(List.of(), List.of(), List.of(), List.of(flow.passageOf(run)), run.faults()));
        }
        FlowTraversal traversal = new FlowTraversal(this, indexed.received(), checked, NO_TABLES);
        traversal.follow(flow, source, event, run);
        return traversal.outcome(event, index.name());
    }

    private static boolean leavesUnchanged(FlowGraph.Run run, Event event, StreamId source) {
        if (run.arrivals().size() != 1) {
            return false;
        }
        FlowGraph.Arrival only = run.arrivals().get(0);
        return only.event().equals(event)
                && only.end() instanceof FlowNode.StreamEnd end
                && source.equals(end.stream().fixed().orElse(null));
    }

    /** A replayed row goes to the flow's streams and destinations, but not to its tables. */
    private Outcome replayRow(String flowId, Received row) {
        Event event = DirectEvents.decode(row);
        return rules.flow(flowId)
                .map(flow -> through(flow, row, event, NO_TABLES))
                .orElseGet(() -> Outcome.rejected(
                        reject(row, RejectReason.UNUSABLE_STREAM, "The flow that made this has been deleted"),
                        rules.version(),
                        ""));
    }

    private Outcome enter(
            Received received,
            Event event,
            String index,
            BiConsumer<FlowNode.TableEnd, Event> tables,
            Consumer<FlowTraversal> start) {
        try {
            MaskingAndLimits.Result checked = maskingAndLimits.apply(received, event);
            Reject refusal = checked.refusal();
            if (refusal != null) {
                return Outcome.rejected(refusal, rules.version(), index);
            }
            FlowTraversal traversal = new FlowTraversal(this, received, checked, tables);
            start.accept(traversal);
            return traversal.outcome(event, index);
        } catch (RuntimeException | StackOverflowError e) {
            return Outcome.rejected(failure(received, e), rules.version(), index);
        }
    }

    /** The log's content cannot be used, so the shipper's fields alone choose the index whose quota it counts against. */
    private Outcome unprocessed(Reject reject) {
        RawLog log = reject.original().log();
        RawLog empty = new RawLog(log.bytes(), log.offset(), 0, log.shipper(), log.receivedAt());
        Index index = rules.indexFor(rules.preprocess(empty, context));
        return Outcome.rejected(reject, rules.version(), index == null ? "" : index.name());
    }

    private Reject failure(Received received, Throwable failure) {
        // The message may quote the log, which is not masked yet, so only the reject holds it.
        LOG.debug(
                "Log {} could not be processed: {} at {}", received.id(), failure.getClass(), failure.getStackTrace());
        return reject(received, RejectReason.PROCESSING_FAILED, Failures.describe(failure));
    }

    Reject reject(Received received, RejectReason reason, String detail) {
        return Reject.of(received, reason, detail, rules.version().number());
    }
}

package dev.millrace.server.indexing;

import dev.millrace.connectors.opensearch.indexing.Outcome;
import dev.millrace.connectors.opensearch.rejects.Reject;
import dev.millrace.connectors.opensearch.rejects.RejectReason;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.limits.EventLimits;
import dev.millrace.rules.limits.Verdict;
import dev.millrace.rules.processor.Context;
import dev.millrace.runtime.Batch;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Received;
import dev.millrace.runtime.Stage;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The middle of the built-in flow: preprocessing, pipelines, limits and the choice of an index, for each log. */
public final class RulesStage implements Stage<Received, Outcome> {
    /** The index that takes every log. */
    public static final String MAIN_INDEX = "main";

    private static final Logger LOG = LoggerFactory.getLogger(RulesStage.class);

    private final RuleBook rules;

    public RulesStage(RuleBook rules) {
        this.rules = rules;
    }

    @Override
    public Batch<Outcome> apply(Batch<Received> batch) {
        return apply(batch, rules.current(batch.lane()), true);
    }

    /** @param dateWindow whether a log that is dated too far from its receive time becomes a reject */
    public Batch<Outcome> apply(Batch<Received> batch, ActiveRules active, boolean dateWindow) {
        Context context = new Context();
        List<Outcome> outcomes = new ArrayList<>(batch.items().size());
        for (Received received : batch.items()) {
            try {
                outcomes.add(process(received, active, dateWindow, context));
            } catch (RuntimeException | StackOverflowError e) {
                LOG.debug("Log {} could not be processed", received.id(), e);
                outcomes.add(Outcome.rejected(
                        received, active.number(), RejectReason.PROCESSING_FAILED, Failures.describe(e)));
            }
        }
        return batch.with(outcomes);
    }

    private static Outcome process(Received received, ActiveRules rules, boolean dateWindow, Context context) {
        int length = received.log().length();
        int largest = rules.limits().intakeLogBytes();
        if (length > largest) {
            String detail = "The log has " + length + " bytes, over the limit of " + largest
                    + "; the setting limits.intake_log_bytes raises it";
            return Outcome.rejected(received, rules.number(), RejectReason.TOO_LARGE, detail);
        }
        Event event = rules.process(received.log(), context);
        EventLimits limits = rules.eventLimits();
        Verdict verdict = dateWindow ? limits.apply(event, length) : limits.applyWithoutDateWindow(event, length);
        Reject reject = verdict == Verdict.FITS
                ? null
                : Reject.of(received, reasonOf(verdict), limits.describe(verdict, event), rules.number());
        Outcome.Document document = verdict.isRejected() ? null : new Outcome.Document(event, MAIN_INDEX, limits);
        return new Outcome(received, rules.number(), document, reject);
    }

    private static RejectReason reasonOf(Verdict verdict) {
        return switch (verdict) {
            case TOO_OLD -> RejectReason.DATE_TOO_OLD;
            case TOO_NEW -> RejectReason.DATE_TOO_NEW;
            case TRUNCATED -> RejectReason.TRUNCATED;
            case FITS -> throw new IllegalArgumentException("A log that fits is no reject");
        };
    }
}

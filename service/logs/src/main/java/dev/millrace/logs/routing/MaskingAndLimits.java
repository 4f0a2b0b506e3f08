package dev.millrace.logs.routing;

import dev.millrace.logs.Origin;
import dev.millrace.logs.Reject;
import dev.millrace.logs.RejectReason;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.SendingOption;
import dev.millrace.rules.limits.EventLimits;
import dev.millrace.rules.limits.Verdict;
import dev.millrace.rules.masking.Masker;
import dev.millrace.rules.masking.UnfinishedMaskingException;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Received;
import org.jspecify.annotations.Nullable;

/** The step that every event passes before it is stored or forwarded: it is masked, and then held to the limits. */
record MaskingAndLimits(Masker masker, EventLimits limits, long rulesVersion, boolean dateWindow) {
    /**
     * @param length the log's bytes, with what masking has added
     * @param reject null if the event has passed whole
     */
    record Result(long length, @Nullable Reject reject) {
        /** The reject of an event that must not go on. A shortened one does. */
        @Nullable
        Reject refusal() {
            return reject == null || reject.reason() == RejectReason.TRUNCATED ? null : reject;
        }
    }

    Result apply(Received received, Event event) {
        return apply(received, received.log().length(), event, null);
    }

    /** @param before the masked event that a function has made this one from, so that only the changes need masking */
    Result apply(Received received, long length, Event event, @Nullable Event before) {
        long masked;
        try {
            // Masking comes first, or truncation could cut a secret to something that no rule recognises.
            masked = length + (before == null ? masker.mask(event) : masker.maskChanges(event, before));
        } catch (UnfinishedMaskingException e) {
            return new Result(
                    length, Reject.of(received, RejectReason.MASKING_FAILED, Failures.describe(e), rulesVersion));
        }
        return applyLimits(received, masked, event);
    }

    /** @param masked the bytes of the event, which has been masked already */
    Result applyLimits(Received received, long masked, Event event) {
        int bytes = (int) Math.min(Integer.MAX_VALUE, masked);
        // The date window is for logs from shippers. What is written directly may be of any age.
        Verdict verdict = dateWindow
                        && Origin.of(received) instanceof Origin.Kafka
                        && !received.log().shipper().asks(SendingOption.IGNORE_DATE_WINDOW)
                ? limits.apply(event, bytes)
                : limits.applyWithoutDateWindow(event, bytes);
        return new Result(
                masked,
                verdict == Verdict.FITS
                        ? null
                        : Reject.of(received, RejectReason.of(verdict), limits.describe(verdict, event), rulesVersion));
    }
}

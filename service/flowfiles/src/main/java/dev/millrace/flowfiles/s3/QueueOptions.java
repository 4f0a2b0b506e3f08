package dev.millrace.flowfiles.s3;

import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.flowfiles.aws.Placeholders;
import dev.millrace.rules.flow.Options;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The {@code sqs} section of a source.
 *
 * @param longestHold for how long a message's visibility is extended
 * @param attempts after how many receipts an unreadable message is given up
 */
record QueueOptions(
        URI url,
        int maximumMessages,
        Duration visibility,
        Duration waitTime,
        Duration pollDelay,
        Duration longestHold,
        int attempts) {
    private static final Duration LONGEST_VISIBILITY = Duration.ofHours(12);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);
    private static final URI UNKNOWN = URI.create("");

    static QueueOptions read(Options sqs) {
        sqs.needless("visibility_duplication_protection");
        QueueOptions queue = new QueueOptions(
                Placeholders.parsed(sqs, sqs.required("queue_url"), QueueOptions::address, UNKNOWN),
                sqs.integer("maximum_messages", 10, 1, 10),
                sqs.duration("visibility_timeout", Duration.ofSeconds(30)),
                sqs.duration("wait_time", LONGEST_WAIT),
                sqs.duration("poll_delay", Duration.ZERO),
                sqs.duration("visibility_duplicate_protection_timeout", LONGEST_VISIBILITY),
                sqs.integer(
                        sqs.spelling("max_receive_attempts", "max_receive_count"),
                        Integer.MAX_VALUE,
                        1,
                        Integer.MAX_VALUE));
        if (queue.visibility.toSeconds() < 1 || queue.visibility.compareTo(LONGEST_VISIBILITY) > 0) {
            sqs.problem("visibility_timeout", "must be from 1 second to 12 hours");
        }
        if (queue.waitTime.compareTo(LONGEST_WAIT) > 0) {
            sqs.problem("wait_time", "must be at most 20 seconds");
        }
        return queue;
    }

    /** SQS refuses, rather than shortens, a timeout that would end more than 12 hours after the message was received. */
    static int allowedSeconds(Duration wanted, Duration sinceReceipt) {
        long left = LONGEST_VISIBILITY.minus(sinceReceipt).minusMinutes(1).toSeconds();
        return (int) Math.max(0, Math.min(wanted.toSeconds(), left));
    }

    boolean isKnown() {
        return !url.equals(UNKNOWN);
    }

    /** The account that the queue belongs to. */
    @Nullable
    String account() {
        String[] path = url.getPath().split("/", -1);
        return path.length > 2 && path[path.length - 2].matches("\\d+") ? path[path.length - 2] : null;
    }

    /** The SDK never looks at a queue's host, so a queue outside AWS names its own endpoint. */
    @Nullable
    URI endpoint(boolean setInEnvironment) {
        boolean inAws = url.getAuthority().matches(".*\\.(amazonaws\\.com(\\.cn)?|api\\.aws)(:\\d+)?");
        return inAws || setInEnvironment ? null : url.resolve("/");
    }

    /** Data Prepper's documentation gives a queue's ARN in place of its address. */
    private static URI address(String text) {
        return AwsOptions.address(
                text.replaceFirst("^arn:aws:sqs:([\\w-]+):(\\d+):([\\w.-]+)$", "https://sqs.$1.amazonaws.com/$2/$3"));
    }
}

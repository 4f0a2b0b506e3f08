package dev.millrace.server.ingest.intake;

import dev.millrace.connectors.http.Memory;
import dev.millrace.connectors.http.RequestHead;
import dev.millrace.rules.event.RawLog;
import dev.millrace.rules.event.SendingOption;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.integrations.IntakeJoining;
import java.io.InputStream;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What every input protocol shares: an organization's limits, the threads that wait for senders, and the gate. */
public final class Intake {
    // Half of the default server.maxThreads.
    private static final int MAX_WAITING_FOR_SENDERS = 128;

    private final RuleBook rules;
    private final IntakeGate gate;
    private final WaitingThreads senders = new WaitingThreads(MAX_WAITING_FOR_SENDERS);

    public Intake(RuleBook rules, IntakeGate gate) {
        this.rules = rules;
        this.gate = gate;
    }

    /** The most bytes of one Kafka record, and so of one log. */
    int bodyLimit(String organization) {
        return IntakeGate.bodyLimit(rules.current(organization));
    }

    IntakeRequest open(String organization, RequestHead head, InputStream wire) {
        return new IntakeRequest(organization, head, wire, senders);
    }

    /** @param query gives the parameters with which a sender asks how its lines are joined */
    Submission submission(String organization, UnaryOperator<@Nullable String> query, Memory memory) {
        ActiveRules current = rules.current(organization);
        return new Submission(
                gate.new Passage(organization),
                IntakeGate.bodyLimit(current),
                new IntakeJoining(query, current),
                memory);
    }

    /** What the query says about the logs that do not say it themselves. */
    static RawLog.Shipper shipperOf(RequestHead head) {
        List<String> tags = head.parameters().apply("ddtags").stream()
                .flatMap(list -> Arrays.stream(list.split(",")))
                .map(String::strip)
                .filter(tag -> !tag.isEmpty())
                .toList();
        return new RawLog.Shipper(head.query("ddsource"), head.query("service"), head.query("hostname", "host"), tags)
                .asking(options(head));
    }

    private static Set<SendingOption> options(RequestHead head) {
        Set<SendingOption> options = EnumSet.noneOf(SendingOption.class);
        for (SendingOption option : SendingOption.values()) {
            String flag = head.parameter(option.label());
            if ("true".equals(flag)) {
                options.add(option);
            } else if (flag != null && !flag.equals("false")) {
                throw ApiException.badRequest(option.label() + " must be true or false");
            }
        }
        return options;
    }
}

package dev.millrace.server.faults;

import dev.millrace.runtime.Claim;
import dev.millrace.runtime.Counts;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The claim of a node that never learns that it has lost its partition. */
public record HeldClaim(
        String writer,
        List<String> earlierWriters,
        int takeovers,
        boolean isCounted,
        Counts counts,
        long earlierRulesVersion,
        Set<String> done)
        implements Claim {
    /** Each earlier writer stands for one takeover. */
    public static HeldClaim of(String writer, List<String> earlierWriters) {
        return new HeldClaim(writer, earlierWriters, earlierWriters.size(), false, null, 0, new HashSet<>());
    }

    @Override
    public void announceRulesVersion(long version) {}

    @Override
    public void setUp(String name, Step step) throws IOException {
        if (done.add(writer + name)) {
            step.run();
        }
    }

    @Override
    public void requireHeld() {}
}

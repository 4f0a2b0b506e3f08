package dev.millrace.grok;

import dev.millrace.grok.filter.Filter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A rule whose tokens are resolved: each stands for a built-in matcher or for another rule. */
final class ResolvedRule {
    final RuleLine line;
    final List<Use> uses = new ArrayList<>();

    /** Whether it, or a rule that it uses, has a fault. */
    boolean faulty;

    /** A token with exactly one of a matcher and a rule. */
    record Use(
            Token token,
            @Nullable Matcher matcher,
            @Nullable ResolvedRule rule,
            @Nullable Filter filter) {}

    ResolvedRule(RuleLine line) {
        this.line = line;
    }
}

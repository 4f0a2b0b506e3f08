package dev.millrace.server.ingest.retention;

import dev.millrace.connectors.flex.Tiers;
import dev.millrace.logs.RulesVersion;
import dev.millrace.logs.routing.Index;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.rules.ActiveRules;
import dev.millrace.server.rules.Facets;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.RuleDocument;
import dev.millrace.server.rules.indexes.Indexes;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Tells the store which tiers the rules give each index.
 *
 * @param hasStorage whether every node can reach the Flex files. Otherwise all days stay in the standard tier
 */
public record IndexTiers(RuleBook rules, boolean hasStorage) implements Tiers.Source {
    @Override
    public Tiers of(RulesVersion version) {
        ActiveRules active = (ActiveRules) version;
        Indexes indexes = active.get(Indexes.SETTING);
        Map<String, Integer> standardDays = indexes.all().stream()
                .filter(index -> hasStorage && index.hasFlexDays())
                .collect(Collectors.toMap(Index::name, Index::standardDays));
        return new Tiers(
                indexes.usesFlex(), standardDays, active.get(Facets.SETTING).fields());
    }

    @Override
    public Tiers current(String organization) {
        return of(rules.current(organization));
    }

    /** Refuses an index that becomes Flex only where there is no place for its files. */
    public void requireStorage(ActiveRules before, RuleDocument next) {
        if (hasStorage
                || Objects.equals(
                        before.document().settings().get(Indexes.SETTING.name()),
                        next.settings().get(Indexes.SETTING.name()))) {
            return;
        }
        for (Index index : next.get(Indexes.SETTING).all()) {
            if (index.standardDays() == 0
                    && before.get(Indexes.SETTING)
                            .named(index.name())
                            .filter(old -> old.standardDays() == 0)
                            .isEmpty()) {
                throw ApiException.badRequest(
                        "num_retention_days: the index " + index.name() + " cannot be Flex only, because this"
                                + " service may have several nodes and no place for files that they share. The operator can set flex.bucket or flex.folder");
            }
        }
    }
}

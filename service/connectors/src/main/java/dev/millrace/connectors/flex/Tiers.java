package dev.millrace.connectors.flex;

import dev.millrace.logs.FacetFields;
import dev.millrace.logs.Outcome;
import dev.millrace.logs.RulesVersion;
import dev.millrace.logs.StreamType;
import dev.millrace.logs.store.StoredDay;
import java.time.LocalDate;
import java.util.Map;

/**
 * What one version of an organization's rules says about tiers.
 *
 * @param usesFlex whether an index has Flex days, or ever had. Otherwise there are no files, and the database is not asked
 * @param standardDays of each index whose logs go to Flex after so many days. With 0, they go there at once
 * @param facets those that files get columns for
 */
public record Tiers(boolean usesFlex, Map<String, Integer> standardDays, FacetFields facets) {
    /** Where the store learns the rules. */
    public interface Source {
        Tiers of(RulesVersion rules);

        Tiers current(String organization);
    }

    boolean isFlexOnly(Outcome.Document document) {
        return document.routing().type() == StreamType.LOGS && standardDays.getOrDefault(document.index(), 1) == 0;
    }

    /** Whether the document's day is {@linkplain #isPast past} its time in the standard tier. */
    boolean isLate(Outcome.Document document, LocalDate today) {
        return document.routing().type() == StreamType.LOGS
                && isPast(document.index(), StoredDay.dayOf(document.event().receivedAt()), today);
    }

    boolean isPast(String index, LocalDate day, LocalDate today) {
        Integer days = standardDays.get(index);
        return days != null && StoredDay.isOlderThan(day, days, today);
    }
}

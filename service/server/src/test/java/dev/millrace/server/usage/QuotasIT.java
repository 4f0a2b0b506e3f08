package dev.millrace.server.usage;

import static dev.millrace.server.testing.Api.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rules.limits.Limits;
import dev.millrace.rules.pipeline.Resources;
import dev.millrace.server.indexes.Index;
import dev.millrace.server.indexes.Indexes;
import dev.millrace.server.rules.RuleBook;
import dev.millrace.server.rules.RuleStore;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.QuotaDays;
import dev.millrace.server.testing.TestService;
import java.time.Duration;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;

class QuotasIT {
    @Test
    void aNodeThatHasSeenNoLogKnowsWhatTheOthersUsed() {
        Api api = TestService.shared().newOrganization();
        api.put("/api/v1/logs/config/indexes/main", """
                {"filter":{},"daily_limit":2,"daily_limit_reset":{"reset_time":"%s","reset_utc_offset":"+00:00"}}""".formatted(QuotaDays.distantReset()))
                .expect(200);
        Jdbi database = TestService.shared().node().database();
        RuleBook rules = new RuleBook(
                new RuleStore(database), Limits.DEFAULTS, any -> new Resources(address -> null, name -> null));
        Index main = rules.latest(api.organization()).get(Indexes.SETTING).all().get(0);
        Quotas other = new Quotas(new UsageStore(database, "other"), rules);
        long now = System.currentTimeMillis();
        assertThat(other.isReached(api.organization(), main, now)).isFalse();

        api.sendLines("app", "one", "two");
        eventually(() -> {
            other.refresh(0);
            assertThat(other.isReached(api.organization(), main, now)).isTrue();
        });
        assertThat(other.isReached(
                        api.organization(), main, now + Duration.ofDays(1).toMillis()))
                .isFalse();
    }
}

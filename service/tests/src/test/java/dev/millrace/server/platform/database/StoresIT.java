package dev.millrace.server.platform.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.millrace.server.identity.keys.AccessKey;
import dev.millrace.server.identity.keys.KeyKind;
import dev.millrace.server.identity.keys.KeyStore;
import dev.millrace.server.identity.organizations.Accounts;
import dev.millrace.server.identity.organizations.FirstKeys;
import dev.millrace.server.platform.background.Leases;
import dev.millrace.server.platform.config.Variables;
import dev.millrace.server.rules.RuleDocument;
import dev.millrace.server.rules.RuleStore;
import dev.millrace.server.rules.StoredPipeline;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.OnEachDatabase;
import dev.millrace.server.testing.TestDatabase;
import dev.millrace.server.testing.Together;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;

/** What the stores promise, on H2 and on PostgreSQL alike. */
class StoresIT {
    private static final RuleStore.Version NOTHING = new RuleStore.Version(0, new RuleDocument(List.of(), Map.of()));
    private static final Duration HOUR = Duration.ofHours(1);

    @OnEachDatabase
    void nodesThatStartTogetherAgreeOnOneOperatorAndShowOneSetOfKeys(TestDatabase database) throws Exception {
        DataSource empty = database.newEmpty();

        // An H2 file belongs to one process.
        List<FirstKeys> nodes = Together.run(database == TestDatabase.H2 ? 1 : 3, node -> {
            Jdbi migrated = Database.migrate(empty);
            return FirstKeys.establish(Accounts.in(migrated), new Variables(Map.of()), false);
        });

        assertThat(nodes)
                .extracting(FirstKeys::organization)
                .containsOnly(nodes.get(0).organization());
        assertThat(nodes).filteredOn(FirstKeys::generated).hasSize(1);
        assertThat(new KeyStore(Database.migrate(empty)).all(KeyKind.API)).hasSize(1);
    }

    @OnEachDatabase
    void aKeyIsRegisteredOnceAndFoundOnlyAsItsKind(TestDatabase database) throws Exception {
        KeyStore keys = new KeyStore(database.jdbi());
        String organization = database.newOrganization();
        String key = KeyKind.API.newKey();

        assertThat(Together.run(3, node -> keys.add(AccessKey.of(organization, KeyKind.API, "Schlüssel", key, null))))
                .containsOnlyOnce(true);

        assertThat(keys.find(KeyKind.API, key).orElseThrow().organization()).isEqualTo(organization);
        assertThat(keys.find(KeyKind.APPLICATION, key)).isEmpty();
    }

    @OnEachDatabase
    void editsFromSeveralNodesAreAllKept(TestDatabase database) throws Exception {
        RuleStore rules = new RuleStore(database.jdbi());
        String organization = database.newOrganization();

        List<Long> numbers =
                Together.run(4, node -> add(rules, organization, "from " + node).number());

        assertThat(numbers).containsExactlyInAnyOrder(1L, 2L, 3L, 4L);
        assertThat(rules.latest(organization, NOTHING).document().pipelines()).hasSize(4);
        assertThat(rules.latestNumbers()).containsEntry(organization, 4L);
    }

    @OnEachDatabase
    void rulesKeepAnyText(TestDatabase database) {
        RuleStore rules = new RuleStore(database.jdbi());
        String organization = database.newOrganization();
        String name = "größe '?' :name \0 \uD83D " + "long ".repeat(40_000);

        add(rules, organization, name);

        assertThat(rules.latest(organization, NOTHING)
                        .document()
                        .pipelines()
                        .get(0)
                        .name())
                .isEqualTo(name);
    }

    @OnEachDatabase
    void anEditThatFailsSavesNothing(TestDatabase database) {
        RuleStore rules = new RuleStore(database.jdbi());
        String organization = database.newOrganization();

        assertThatIllegalStateException()
                .isThrownBy(() -> rules.change(organization, "test", NOTHING, latest -> {
                    throw new IllegalStateException();
                }));

        assertThat(add(rules, organization, "next").number()).isOne();
    }

    @OnEachDatabase
    void oneNodeHoldsALeaseUntilItLetsGo(TestDatabase database) throws Exception {
        List<Leases> nodes =
                List.of(new Leases(database.jdbi()), new Leases(database.jdbi()), new Leases(database.jdbi()));

        List<Boolean> held = Together.run(3, node -> nodes.get(node).hold("contested", HOUR));

        assertThat(held).containsOnlyOnce(true);
        Leases holder = nodes.get(held.indexOf(true));
        Leases other = nodes.get(held.indexOf(false));
        other.release("contested");
        assertThat(other.hold("contested", HOUR)).isFalse();
        assertThat(holder.hold("contested", HOUR)).isTrue();
        holder.release("contested");
        assertThat(other.hold("contested", HOUR)).isTrue();
    }

    @OnEachDatabase
    void aLeaseThatIsNotRenewedPassesOn(TestDatabase database) {
        Leases silent = new Leases(database.jdbi());
        Leases next = new Leases(database.jdbi());
        assertThat(silent.hold("abandoned", Duration.ofSeconds(1))).isTrue();

        Api.eventually(() -> assertThat(next.hold("abandoned", HOUR)).isTrue());

        assertThat(silent.hold("abandoned", HOUR)).isFalse();
    }

    private static RuleStore.Version add(RuleStore rules, String organization, String name) {
        StoredPipeline pipeline = StoredPipeline.of(
                StoredPipeline.newId(), Api.JSON.createObjectNode().put("name", name));
        return rules.change(
                organization,
                "test",
                NOTHING,
                latest -> Optional.of(new RuleStore.Change(latest.document().with(pipeline), name)));
    }
}

package dev.millrace.server.app;

import com.google.common.base.CharMatcher;
import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.aws.AwsSession;
import dev.millrace.connectors.flex.DamagedFiles;
import dev.millrace.connectors.flex.DayMover;
import dev.millrace.connectors.flex.Flex;
import dev.millrace.connectors.flex.FlexSettings;
import dev.millrace.connectors.flex.Merger;
import dev.millrace.connectors.flex.TieredStore;
import dev.millrace.connectors.objects.BucketObjects;
import dev.millrace.connectors.objects.FolderObjects;
import dev.millrace.connectors.objects.ObjectStore;
import dev.millrace.logs.store.LogStore;
import dev.millrace.logs.store.StandardStore;
import dev.millrace.server.identity.organizations.Accounts;
import dev.millrace.server.ingest.retention.FlexUpkeep;
import dev.millrace.server.ingest.retention.IndexTiers;
import dev.millrace.server.ingest.retention.LostFilesResource;
import dev.millrace.server.rules.RuleBook;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;

/** The Flex tier beside the standard one, with its merges and moves. */
final class FlexWiring {
    final LogStore logs;
    final IndexTiers tiers;

    FlexWiring(Node node, Accounts accounts, RuleBook rules, StandardStore standard) throws IOException {
        FlexConfiguration given = node.configuration.flex;
        // With an H2 file there is one node. With any other database there may be more, which must all see the files.
        boolean oneNode = node.configuration.database.getUrl().matches("jdbc:h2:(?!tcp:|ssl:).*");
        tiers = new IndexTiers(rules, oneNode || given.folder() != null || given.bucket() != null);
        rules.require(tiers::requireStorage);

        Path data = node.variables.data();
        FlexSettings settings = new FlexSettings(
                data.resolve("flex-scratch"),
                given.cache().toBytes(),
                given.memory().toBytes(),
                given.concurrency(),
                node.configuration.sql.time().toJavaDuration());
        Flex flex = node.closeIn(Phase.BACKENDS, new Flex(node.database, objects(node, given), settings, node.clock));
        logs = new TieredStore(standard, flex, tiers);

        FlexUpkeep upkeep = new FlexUpkeep(new Merger(flex), new DayMover(flex, standard), rules, tiers, node.leases);
        node.every(Duration.ofSeconds(2), "Merging Flex files", upkeep::merge);
        node.every(Duration.ofSeconds(10), "Moving days to Flex", upkeep::moveDays);
        node.every(Duration.ofSeconds(5), "Dropping days that have moved to Flex", upkeep::endMoves);
        node.every(Duration.ofSeconds(30), "Deleting unused Flex files", upkeep::deleteUnused);
        node.health.check("flex", flex::problem);

        DamagedFiles damaged = new DamagedFiles(flex);
        node.every(Duration.ofSeconds(10), "Reading Flex files", damaged::recheck);
        node.serve(new LostFilesResource(damaged, accounts));
    }

    private static ObjectStore objects(Node node, FlexConfiguration given) throws IOException {
        if (given.bucket() == null) {
            return new FolderObjects(Objects.requireNonNullElse(
                    given.folder(), node.variables.data().resolve("flex")));
        }
        String[] parts = (given.bucket().substring("s3://".length()) + "/").split("/", 2);
        String prefix = CharMatcher.is('/').trimFrom(parts[1]);
        AwsOptions options = new AwsOptions(given.region(), null, null, Map.of(), given.endpoint());
        AwsSession aws = node.closeIn(Phase.BACKENDS, new AwsSession(options.orRegion(AwsOptions.USUAL_REGION)));
        return BucketObjects.of(aws, parts[0], prefix.isEmpty() ? "" : prefix + "/");
    }
}

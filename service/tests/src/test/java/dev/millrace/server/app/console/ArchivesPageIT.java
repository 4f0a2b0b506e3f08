package dev.millrace.server.app.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import dev.millrace.embedded.EmbeddedAws;
import dev.millrace.embedded.Ports;
import dev.millrace.flowfiles.aws.LocalAws;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.TestArchive;
import dev.millrace.server.testing.TestService;
import org.junit.jupiter.api.Test;

class ArchivesPageIT {
    private final Api api = TestService.shared().newOrganization();

    @Test
    void anAdminMakesAnArchiveRestoresFromItAndCancelsARestore() {
        api.put("/api/v1/logs/config/indexes/main", "{\"filter\": {\"query\": \"source:none\"}}")
                .expect(200);
        try (Console console = Console.asAdmin(api)) {
            console.go("/settings/archives");
            console.button("New archive").click();
            console.field("Name").fill("Everything");
            console.field("Bucket").fill(LocalAws.shared().newBucket());
            console.field("Endpoint").fill(LocalAws.shared().s3Address.toString());
            console.field("Access key id").fill(EmbeddedAws.KEY);
            console.field("Secret access key").fill(EmbeddedAws.SECRET);
            console.screenshot("archive-form");
            console.button("Save").click();
            console.button("Edit Everything").click();
            console.field("Name").fill("All");
            console.button("Save").click();
            Locator archives = console.role(AriaRole.TABLE, "Archives");
            console.button("Edit All").waitFor();
            api.sendLines("app", "paid");
            assertThat(archives).containsText("Working");

            console.button("Restore logs").click();
            console.button("Start").click();
            Locator restores = console.role(AriaRole.TABLE, "Restores");
            assertThat(restores).containsText("Done");
            api.awaitLogs("paid", 1);

            TestArchive away = TestArchive.create(
                    api,
                    "source:none",
                    attributes -> attributes
                            .withObject("/destination")
                            .put("endpoint", "http://" + Ports.LOOPBACK + ":" + Ports.pickPair()));
            away.startRestore("main", "", "now-1h", "now");
            console.button("Cancel restore").click();
            assertThat(restores).containsText("Cancelled");
            console.screenshot("archives");
        }
    }
}

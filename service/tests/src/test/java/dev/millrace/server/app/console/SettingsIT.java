package dev.millrace.server.app.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.People;
import dev.millrace.server.testing.TestService;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class SettingsIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    private final Api api = TestService.shared().newOrganization();

    @Test
    void anAdminSetsUpAnIndexATableAKeyAndAConfinedUser() {
        try (Console console = Console.asAdmin(api)) {
            console.link("Settings").click();
            console.button("New index").click();
            console.field("Name").fill("audit");
            console.field("Filter").fill("source:(audit");
            console.button("Add exclusion filter").click();
            console.field("Filter name").fill(MARKUP);
            console.field("Percent dropped").fill("7");
            console.button("Save").click();
            assertThat(console.page.getByRole(AriaRole.ALERT).last()).containsText("At position");
            console.field("Filter").fill("source:audit");
            console.field("Daily quota").fill("5000");
            console.field("Days in all, with Flex").fill("45");
            console.button("Save").click();
            console.button("Move audit up").click();
            assertThat(console.button("Move audit up")).isDisabled();
            JsonNode index = api.get("/api/v1/logs/config/indexes").expect(200).at("/indexes/0");
            Assertions.assertThat(index.path("daily_limit").asInt()).isEqualTo(5000);
            Assertions.assertThat(
                            index.at("/exclusion_filters/0/filter/sample_rate").asDouble())
                    .isEqualTo(0.07);
            assertThat(console.role(AriaRole.TABLE, "Indexes")).containsText(MARKUP);
            assertThat(console.role(AriaRole.TABLE, "Indexes")).containsText("15 days, then 30 in Flex");

            console.link("Tables").click();
            console.button("New table").click();
            console.field("Name").fill("owners");
            console.field("CSV file")
                    .setInputFiles(new FilePayload(
                            "owners.csv", "text/csv", ("host;team\r\nweb-1;" + MARKUP).getBytes(UTF_8)));
            console.button("Upload").click();
            console.button("Show the rows of owners").click();
            assertThat(console.role(AriaRole.TABLE, "Rows")).containsText(MARKUP);
            console.button("Close").click();

            console.link("API keys").click();
            console.button("New API key").click();
            console.field("Name").fill("Shippers");
            console.button("Create").click();
            String key = console.field("Key").textContent();
            api.withKeys(key, null).get("/api/v1/validate").expect(200);
            console.button("Done").click();
            assertThat(console.page.locator("main")).not().containsText(key);

            console.link("Roles").click();
            console.button("New role").click();
            console.field("Name").fill("Auditors");
            console.page.getByLabel("logs_read_data").first().check();
            console.field("Confine to some indexes").check();
            console.field("audit").check();
            console.button("Save").click();
            assertThat(console.button("Edit Auditors")).isVisible();

            console.link("Users").click();
            console.button("New user").click();
            console.field("Email").fill(UUID.randomUUID() + "@example.com");
            console.field("Auditors").check();
            console.button("Create").click();
            String link = console.field("Link").textContent();
            try (Console invited = new Console(api)) {
                invited.page.navigate(link);
                assertThat(invited.page.locator(".sidebar > a")).hasText(new String[] {"Logs", "SQL"});
            }
        }
    }

    @Test
    void aDestinationKeepsItsSecretThroughAnEditAndShowsItsStatus() throws IOException {
        List<String> secrets = new CopyOnWriteArrayList<>();
        AtomicInteger answer = new AtomicInteger(503);
        HttpServer receiver = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        receiver.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            secrets.add(exchange.getRequestHeaders().getFirst("X-Token"));
            exchange.sendResponseHeaders(answer.get(), -1);
            exchange.close();
        });
        receiver.start();
        try (Console console = Console.asAdmin(api)) {
            console.go("/settings/destinations");
            console.button("New destination").click();
            console.field("Name").fill("Archive");
            console.field("Address")
                    .fill("http://127.0.0.1:" + receiver.getAddress().getPort());
            console.field("Authentication").selectOption("custom_header");
            console.field("Header name").fill("X-Token");
            console.field("Header value").fill("open sesame");
            console.button("Save").click();
            console.button("Edit Archive").click();
            console.field("Name").fill(MARKUP);
            console.button("Save").click();
            Locator table = console.role(AriaRole.TABLE, "Destinations");
            assertThat(table).containsText(MARKUP);

            api.sendLines("app", "paid");
            assertThat(table).containsText("Failing");
            console.screenshot("destinations");
            answer.set(200);
            assertThat(table).containsText("Last delivery");
            Assertions.assertThat(secrets).containsOnly("open sesame");
            console.button("Delete " + MARKUP).click();
            console.button("Delete").click();
            assertThat(table).isHidden();
        } finally {
            receiver.stop(0);
        }
    }

    @Test
    void aReadOnlyRoleIsOfferedNothingThatItMayNotUse() {
        api.put("/api/v2/logs/config/masking", Api.JSON.valueToTree(Map.of("rules", List.of(Map.of("type", "email")))))
                .expect(200);
        api.post("/api/v2/logs", Api.JSON.valueToTree(List.of(Map.of("message", "paid", "order", 7))))
                .expect(202);
        api.awaitLogs("*", 1);
        String readOnly = api.get("/api/v2/roles?filter=Read")
                .expect(200)
                .at("/data/0/id")
                .asText();
        try (Console console = Console.as(api, People.user(api, UUID.randomUUID() + "@example.com", readOnly))) {
            List<String> refused = new ArrayList<>();
            console.page.onResponse(response -> {
                if (response.status() >= 400) {
                    refused.add(response.url());
                }
            });
            assertThat(console.page.locator(".sidebar > a"))
                    .hasText(new String[] {"Logs", "SQL", "Traces", "Pipelines", "Flows", "Overview", "Settings"});
            console.awaitLoaded(console.page.locator(".histogram"));
            console.page.getByText("paid").click();
            assertThat(console.button("Show @order as a column")).isAttached();
            assertThat(console.button("Make @order a facet")).hasCount(0);
            assertThat(console.link("Write a rule for this")).hasCount(0);
            assertThat(console.role(AriaRole.GROUP, "View").getByRole(AriaRole.BUTTON))
                    .hasText(new String[] {"Fields", "JSON"});

            Locator buttons = console.page.locator("main button");
            console.link("Overview").click();
            assertThat(console.role(AriaRole.FIGURE, "Throughput")).isVisible();
            assertThat(buttons).hasCount(0);

            console.link("Settings").click();
            String[] tabs = {"Indexes", "Facets", "Tables", "Masking", "Destinations", "Archives", "Metrics", "Limits"};
            assertThat(console.role(AriaRole.NAVIGATION, "Settings").getByRole(AriaRole.LINK))
                    .hasText(tabs);
            for (String tab : tabs) {
                console.link(tab).click();
                assertThat(console.link(tab)).hasAttribute("aria-current", "page");
                assertThat(console.page.locator("main .card")).isVisible();
                assertThat(buttons).hasCount(0);
            }
            Assertions.assertThat(refused).isEmpty();
        }
    }
}

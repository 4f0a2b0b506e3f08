package dev.millrace.server.app.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import dev.millrace.server.testing.Api;
import dev.millrace.server.testing.TestService;
import java.net.URI;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class ShipperChooserIT {
    /** The tests' service has no TLS, so this asks the page's own module about a server that has. */
    private static final String BEHIND_HTTPS = """
            async (name) => (await import("/console/js/explorer/shipper-recipes.js"))
                .withAddress(await (await fetch("/console/shippers/" + name)).text(), new URL("https://logs.example"))""";

    private final Api api = TestService.shared().newOrganization();

    @Test
    void showsAShippersFileWithThisServersAddress() {
        try (Console console = Console.asAdmin(api)) {
            console.go("/logs");
            console.field("Shipper").selectOption("Filebeat");
            assertThat(file(console, "filebeat.yml")).containsText("\"" + api.url() + "/elasticsearch\"");
            assertThat(console.button("Copy filebeat.yml")).isVisible();
            assertThat(console.page.locator(".first-run")).containsText("not run");
            file(console, "filebeat.yml").scrollIntoViewIfNeeded();
            console.screenshot("shippers-first-run");

            console.go("/settings/api-keys");
            console.button("New API key").waitFor();
            console.page.setViewportSize(390, 844);
            console.page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
            console.field("Shipper").selectOption("rsyslog");
            assertThat(file(console, "rsyslog.conf"))
                    .containsText("\"" + URI.create(api.url()).getHost() + "\" port=\"5514\"");
            assertThat(console.page.locator("main")).containsText("needs a syslog listener");
            file(console, "rsyslog.conf").scrollIntoViewIfNeeded();
            console.screenshot("shippers-narrow");

            Assertions.assertThat(behindHttps(console, "datadog-agent.yaml"))
                    .contains("logs_dd_url: logs.example:443", "logs_no_ssl: false");
            Assertions.assertThat(behindHttps(console, "datadog-agent-dual.yaml"))
                    .contains("Port: 443", "use_ssl: true");
            Assertions.assertThat(behindHttps(console, "fluent-bit-kubernetes.conf"))
                    .containsPattern("Port +443\\s+TLS +On");
            Assertions.assertThat(behindHttps(console, "filebeat.yml"))
                    .contains("https://logs.example:443/elasticsearch");
        }
    }

    private static Locator file(Console console, String name) {
        return console.role(AriaRole.GROUP, name);
    }

    private static String behindHttps(Console console, String name) {
        return (String) console.page.evaluate(BEHIND_HTTPS, name);
    }
}

package dev.millrace.server.app.reference;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.millrace.server.platform.http.GetServlet;
import io.dropwizard.jetty.setup.ServletEnvironment;
import io.dropwizard.servlets.assets.AssetServlet;
import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;

/** Serves the OpenAPI document, and Swagger UI to browse it. Neither needs a key or the internet. */
public final class ApiReference {
    private static final String PAGE = "/api/reference";

    private ApiReference() {}

    public static void install(ServletEnvironment servlets) throws IOException {
        Properties webjar = new Properties();
        try (InputStream in = Resources.getResource("META-INF/maven/org.webjars/swagger-ui/pom.properties")
                .openStream()) {
            webjar.load(in);
        }
        String library = "/META-INF/resources/webjars/swagger-ui/" + webjar.getProperty("version");

        servlets.addServlet("api-document", text("openapi.yaml", "application/yaml"))
                .addMapping("/api/openapi.yaml");
        servlets.addServlet("api-reference", text("dev/millrace/server/app/reference/index.html", "text/html"))
                .addMapping(PAGE, PAGE + "/");
        servlets.addServlet(
                        "api-reference-script", text("dev/millrace/server/app/reference/start.js", "text/javascript"))
                .addMapping(PAGE + "/start.js");
        servlets.addServlet("swagger-ui", new AssetServlet(library, PAGE + "/lib", null, UTF_8))
                .addMapping(PAGE + "/lib/swagger-ui.css", PAGE + "/lib/swagger-ui-bundle.js");
    }

    private static GetServlet text(String resource, String type) {
        return new GetServlet(response -> {
            response.setContentType(type + ";charset=utf-8");
            response.setHeader("X-Content-Type-Options", "nosniff");
            response.setHeader(
                    "Content-Security-Policy",
                    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'");
            Resources.copy(Resources.getResource(resource), response.getOutputStream());
        });
    }
}

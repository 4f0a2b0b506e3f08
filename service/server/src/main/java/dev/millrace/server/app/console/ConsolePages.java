package dev.millrace.server.app.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.Resources;
import dev.millrace.server.platform.http.GetServlet;
import io.dropwizard.jetty.setup.ServletEnvironment;
import io.dropwizard.servlets.assets.AssetServlet;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Base64;
import java.util.EnumSet;

/** Serves the console's files. They hold nothing of any organization: the console gets that from the API. */
public final class ConsolePages {
    private static final String ROOT = "";
    private static final String FILES = "/console";
    private static final String LIBRARIES = FILES + "/lib";
    private static final String IMPORT_MAP = "<script type=\"importmap\">";

    private ConsolePages() {}

    public static void install(ServletEnvironment servlets) throws IOException {
        String page = Resources.toString(Resources.getResource("console/index.html"), UTF_8);
        GetServlet index = new GetServlet(response -> {
            response.setContentType("text/html;charset=utf-8");
            response.getWriter().write(page);
        });
        servlets.addServlet("console", index).addMapping(ROOT);
        servlets.addServlet("console-files", assets("/console", FILES)).addMapping(FILES + "/*");
        servlets.addServlet("console-webjars", assets("/META-INF/resources/webjars", LIBRARIES))
                .addMapping(LIBRARIES + "/preact/*", LIBRARIES + "/uplot/*");
        servlets.addServlet("console-htm", assets("/META-INF/resources/_static", LIBRARIES))
                .addMapping(LIBRARIES + "/htm/*");

        String policy = policyFor(page);
        Filter headers = (request, response, chain) -> {
            HttpServletResponse reply = (HttpServletResponse) response;
            reply.setHeader("Content-Security-Policy", policy);
            reply.setHeader("X-Content-Type-Options", "nosniff");
            reply.setHeader("Referrer-Policy", "no-referrer");
            reply.setHeader("Cache-Control", "no-cache");
            chain.doFilter(request, response);
        };
        servlets.addFilter("console-headers", headers)
                .addMappingForServletNames(
                        EnumSet.of(DispatcherType.REQUEST),
                        false,
                        "console",
                        "console-files",
                        "console-webjars",
                        "console-htm");
    }

    private static AssetServlet assets(String resources, String path) {
        return new AssetServlet(resources, path, null, UTF_8);
    }

    /** The import map is the only inline script. Trusted types make the browser refuse text that is used as markup. */
    private static String policyFor(String page) {
        int start = page.indexOf(IMPORT_MAP) + IMPORT_MAP.length();
        String importMap =
                page.substring(start, page.indexOf("</script>", start)).replace("\r\n", "\n");
        String hash = Base64.getEncoder()
                .encodeToString(Hashing.sha256().hashString(importMap, UTF_8).asBytes());
        return "default-src 'none'; script-src 'self' 'sha256-" + hash + "'; style-src 'self'; img-src 'self';"
                + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                + " require-trusted-types-for 'script'";
    }
}

package dev.millrace.server.platform.health;

import com.codahale.metrics.health.HealthCheck;
import dev.millrace.server.platform.http.GetServlet;
import io.dropwizard.core.setup.Environment;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** The admin port's {@code /healthcheck} and {@code /ready}. Checks only read what background tasks found out. */
public final class Health {
    private final Environment environment;
    private final Map<String, List<Supplier<Optional<String>>>> checks = new ConcurrentHashMap<>();
    private final List<Supplier<Optional<String>>> readiness = new CopyOnWriteArrayList<>();

    public Health(Environment environment) {
        this.environment = environment;
        environment
                .admin()
                .addServlet("ready", new GetServlet(this::answerReady))
                .addMapping("/ready");
    }

    /** Adds a check that is red, with the reason, while there is a problem. Several may share a name. */
    public void check(String name, Supplier<Optional<String>> problem) {
        checks.computeIfAbsent(name, this::register).add(problem);
    }

    /** Adds a check that also decides whether logs can be taken in and indexed. */
    public void require(String name, Supplier<Optional<String>> problem) {
        check(name, problem);
        readiness.add(problem);
    }

    public List<String> whyNotReady() {
        return reasons(readiness);
    }

    private List<Supplier<Optional<String>>> register(String name) {
        List<Supplier<Optional<String>>> problems = new CopyOnWriteArrayList<>();
        environment.healthChecks().register(name, new HealthCheck() {
            @Override
            protected Result check() {
                List<String> reasons = reasons(problems);
                return reasons.isEmpty() ? Result.healthy() : Result.unhealthy(String.join("; ", reasons));
            }
        });
        return problems;
    }

    private static List<String> reasons(List<Supplier<Optional<String>>> problems) {
        return problems.stream().map(Supplier::get).flatMap(Optional::stream).toList();
    }

    private void answerReady(HttpServletResponse response) throws IOException {
        List<String> reasons = whyNotReady();
        response.setStatus(reasons.isEmpty() ? HttpServletResponse.SC_OK : HttpServletResponse.SC_SERVICE_UNAVAILABLE);
        response.setContentType("text/plain;charset=utf-8");
        response.getWriter().println(reasons.isEmpty() ? "ready" : String.join("\n", reasons));
    }
}

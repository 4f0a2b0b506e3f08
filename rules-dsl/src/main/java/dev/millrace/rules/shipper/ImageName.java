package dev.millrace.rules.shipper;

import static java.util.Map.entry;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A container's image, such as {@code registry.example:5000/team/shop:1.2}.
 *
 * @param name without the tag and the digest
 */
public record ImageName(String name, @Nullable String tag) {
    /** The images whose short name is not the source of their integration pipeline. */
    private static final Map<String, String> SOURCES = Map.ofEntries(
            entry("postgres", "postgresql"),
            entry("postgis", "postgresql"),
            entry("timescaledb", "postgresql"),
            entry("httpd", "apache"),
            entry("mongo", "mongodb"),
            entry("mongodb-community-server", "mongodb"),
            entry("mariadb", "mysql"),
            entry("mysql-server", "mysql"),
            entry("percona", "mysql"),
            entry("percona-server", "mysql"),
            entry("valkey", "redis"),
            entry("redis-stack-server", "redis"),
            entry("nginx-unprivileged", "nginx"),
            entry("openresty", "nginx"),
            entry("cp-kafka", "kafka"),
            entry("cp-zookeeper", "zookeeper"),
            entry("proxyv2", "envoy"),
            entry("kube-scheduler", "kube_scheduler"),
            entry("node", "nodejs"),
            entry("golang", "go"),
            entry("openjdk", "java"),
            entry("eclipse-temurin", "java"),
            entry("amazoncorretto", "java"));

    /** Null for a bare digest, which is all that a runtime knows of an image whose tag has moved on. */
    public static @Nullable ImageName parse(String reference) {
        int at = reference.indexOf('@');
        String tagged = at < 0 ? reference : reference.substring(0, at);
        int colon = tagged.lastIndexOf(':');
        boolean hasTag = colon > tagged.lastIndexOf('/');
        String name = hasTag ? tagged.substring(0, colon) : tagged;
        if (name.isBlank() || name.endsWith("/") || name.equals("sha256")) {
            return null;
        }
        return new ImageName(name, hasTag && colon + 1 < tagged.length() ? tagged.substring(colon + 1) : null);
    }

    public String shortName() {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    /** The short name, unless the library knows the program by another. */
    public String source() {
        return name.endsWith("ingress-nginx/controller")
                ? "nginx-ingress-controller"
                : SOURCES.getOrDefault(shortName(), shortName());
    }
}

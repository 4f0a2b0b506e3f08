package dev.millrace.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.server.config.Variables;
import dev.millrace.server.health.DiskGuard;

/**
 * How the service was asked to start.
 *
 * @param origin where the settings came from, for messages
 * @param dev whether the backends are this process's children
 */
public record Startup(ObjectNode settings, String origin, Variables variables, boolean dev, DiskGuard disk) {}

package dev.millrace.server.identity.organizations;

import org.jdbi.v3.core.mapper.Nested;
import org.jspecify.annotations.Nullable;

/** @param intakeRate null for no limit */
public record Organization(
        String id,
        String name,
        boolean isOperator,
        @Nested("intake") @Nullable IntakeRate intakeRate,
        long createdAt) {}

package dev.millrace.server.routing.archives;

import io.dropwizard.util.Duration;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * The operator's settings for all archives.
 *
 * @param fileAge how long a file that is not full waits for more logs
 * @param assumeRoles whether an archive may name an AWS role, which the service then assumes with its own credentials
 * @param endpoint the store of archives that name none, in place of Amazon's
 */
public record ArchiveOptions(
        Duration fileAge, boolean assumeRoles, @Nullable URI endpoint) {}

package dev.millrace.server.access;

import java.security.Principal;
import java.util.Set;

/**
 * Who is behind a request. A resource method gets it as an {@code @Auth} parameter.
 *
 * @param organization the id of the only organization whose data the request may touch
 * @param name how the caller appears as the author of a change
 */
public record Caller(String organization, String name, Set<Permission> permissions) implements Principal {
    @Override
    public String getName() {
        return name;
    }
}

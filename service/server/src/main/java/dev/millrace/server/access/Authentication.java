package dev.millrace.server.access;

import dev.millrace.server.api.ApiException;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.core.SecurityContext;
import java.lang.reflect.Method;
import java.security.Principal;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Guards every route as its annotation says. A route that says nothing keeps the service from starting. */
public final class Authentication implements DynamicFeature {
    private static final String API_KEY_HEADER = "DD-API-KEY";
    private static final String APPLICATION_KEY_HEADER = "DD-APPLICATION-KEY";

    private final ApiKeys apiKeys;
    private final KeyStore keys;

    public Authentication(ApiKeys apiKeys, KeyStore keys) {
        this.apiKeys = apiKeys;
        this.keys = keys;
    }

    @Override
    public void configure(ResourceInfo route, FeatureContext context) {
        Method method = route.getResourceMethod();
        Requires requires = method.getAnnotation(Requires.class);
        ApiKeyOnly apiKeyOnly = method.getAnnotation(ApiKeyOnly.class);
        if (requires != null) {
            context.register(new Guard(request -> manager(request, requires.value())));
        } else if (apiKeyOnly != null) {
            context.register(new Guard(request -> shipper(request, apiKeyOnly.withoutKey())));
        } else if (method.getDeclaringClass().getName().startsWith("dev.millrace.")
                && !method.isAnnotationPresent(jakarta.annotation.security.PermitAll.class)) {
            throw new IllegalStateException(method + " does not say who may call it");
        }
    }

    private Caller shipper(ContainerRequestContext request, int statusWithoutKey) {
        String key = Stream.of(
                        request.getHeaderString(API_KEY_HEADER),
                        request.getUriInfo().getPathParameters().getFirst("api_key"),
                        request.getUriInfo().getQueryParameters().getFirst("dd-api-key"))
                .filter(given -> given != null && !given.isBlank())
                .findFirst()
                .orElseThrow(() -> new ApiException(statusWithoutKey, "API key required"));
        KeyStore.Key apiKey = apiKeys.find(key).orElseThrow(ApiException::forbidden);
        return new Caller(apiKey.organization(), apiKey.name(), null, Grants.NONE);
    }

    private Caller manager(ContainerRequestContext request, Permission needed) {
        KeyStore.Key apiKey = Optional.ofNullable(request.getHeaderString(API_KEY_HEADER))
                .flatMap(apiKeys::find)
                .orElseThrow(ApiException::forbidden);
        return Optional.ofNullable(request.getHeaderString(APPLICATION_KEY_HEADER))
                .flatMap(key -> keys.find(KeyKind.APPLICATION, key))
                .filter(key -> key.organization().equals(apiKey.organization()))
                .map(key -> new Caller(key.organization(), key.name(), null, Grants.upTo(Permission.Rank.ADMIN)))
                .filter(caller -> caller.has(needed))
                .orElseThrow(ApiException::forbidden);
    }

    @jakarta.annotation.Priority(jakarta.ws.rs.Priorities.AUTHENTICATION)
    private record Guard(Function<ContainerRequestContext, Caller> identify) implements ContainerRequestFilter {
        @Override
        public void filter(ContainerRequestContext request) {
            request.setSecurityContext(new Identified(
                    identify.apply(request), request.getSecurityContext().isSecure()));
        }
    }

    private record Identified(Principal getUserPrincipal, boolean isSecure) implements SecurityContext {
        @Override
        public boolean isUserInRole(String role) {
            return false;
        }

        @Override
        public String getAuthenticationScheme() {
            return API_KEY_HEADER;
        }
    }
}

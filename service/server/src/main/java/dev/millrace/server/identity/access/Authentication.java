package dev.millrace.server.identity.access;

import dev.millrace.connectors.http.RequestHead;
import dev.millrace.connectors.shippers.ShipperKeys;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.http.RequestHeads;
import jakarta.annotation.Priority;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.SecurityContext;
import java.lang.reflect.Method;
import java.security.Principal;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpStatus;

/** Guards every route as its annotation says. A route that says nothing keeps the service from starting. */
public record Authentication(Credentials credentials) implements DynamicFeature {
    public static final String API_KEY_HEADER = ShipperKeys.HEADER;
    private static final String APPLICATION_KEY_HEADER = "DD-APPLICATION-KEY";

    @Override
    public void configure(ResourceInfo route, FeatureContext context) {
        Method method = route.getResourceMethod();
        Requires requires = method.getAnnotation(Requires.class);
        ApiKeyOnly apiKeyOnly = method.getAnnotation(ApiKeyOnly.class);
        if (requires != null) {
            context.register(new Guard(request -> permitted(member(request), requires)));
        } else if (method.isAnnotationPresent(Authenticated.class)) {
            context.register(new Guard(this::member));
        } else if (apiKeyOnly != null) {
            context.register(new Guard(request -> shipper(request, apiKeyOnly.withoutKey())));
        } else if (method.getDeclaringClass().getName().startsWith("dev.millrace.")
                && !method.isAnnotationPresent(PermitAll.class)) {
            throw new IllegalStateException(method + " does not say who may call it");
        }
    }

    private static Caller permitted(Caller caller, Requires requires) {
        if (requires.confinable()) {
            caller.require(requires.value());
        } else {
            caller.requireUnconfined(requires.value());
        }
        return caller;
    }

    /** Judges a request once more, as a long stream must, and refuses it as its route would now. */
    public static Caller again(ContainerRequestContext request) {
        return ((Guard) request.getProperty(Guard.class.getName())).identify().apply(request);
    }

    private Caller shipper(ContainerRequestContext request, int statusWithoutKey) {
        RequestHead head = RequestHeads.of(request);
        // A browser's Authorization header is meant for a proxy in front.
        Optional<String> key =
                SessionCookie.token(request).isPresent() ? ShipperKeys.inOwnPlaces(head) : ShipperKeys.find(head);
        if (key.isPresent()) {
            return credentials.ofApiKey(key.get()).orElseThrow(ApiException::forbidden);
        }
        Caller user = signedIn(request).orElseThrow(() -> new ApiException(statusWithoutKey, "API key required"));
        // Whoever can make an API key could send logs anyway.
        user.require(Permission.API_KEYS_WRITE);
        return user;
    }

    /** A request with a key is judged by its keys alone. */
    private Caller member(ContainerRequestContext request) {
        String apiKey = request.getHeaderString(API_KEY_HEADER);
        if (apiKey == null) {
            return signedIn(request).orElseThrow(ApiException::forbidden);
        }
        Caller shipper = credentials.ofApiKey(apiKey).orElseThrow(ApiException::forbidden);
        return Optional.ofNullable(request.getHeaderString(APPLICATION_KEY_HEADER))
                .flatMap(credentials::ofApplicationKey)
                .filter(caller -> caller.organization().equals(shipper.organization()))
                .orElseThrow(ApiException::forbidden);
    }

    private Optional<Caller> signedIn(ContainerRequestContext request) {
        return SessionCookie.token(request).map(token -> {
            SessionCookie.requireOwnPage(request);
            return credentials
                    .ofSession(token)
                    .orElseThrow(() ->
                            new ApiException(HttpStatus.UNAUTHORIZED_401, "The session has ended; sign in again"));
        });
    }

    @Priority(Priorities.AUTHENTICATION)
    private record Guard(Function<ContainerRequestContext, Caller> identify)
            implements ContainerRequestFilter, ContainerResponseFilter {
        @Override
        public void filter(ContainerRequestContext request) {
            request.setProperty(Guard.class.getName(), this);
            request.setSecurityContext(new Identified(
                    identify.apply(request), request.getSecurityContext().isSecure()));
        }

        /** A cache does not know that the reply depends on a key or a cookie. */
        @Override
        public void filter(ContainerRequestContext request, ContainerResponseContext response) {
            response.getHeaders().putSingle(HttpHeaders.CACHE_CONTROL, "no-store");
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

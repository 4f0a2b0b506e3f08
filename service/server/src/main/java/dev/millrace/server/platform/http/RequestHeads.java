package dev.millrace.server.platform.http;

import dev.millrace.connectors.http.RequestHead;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.util.List;

/** Gives the API's requests the form that the input protocols share. */
public final class RequestHeads {
    private RequestHeads() {}

    public static RequestHead of(ContainerRequestContext request) {
        return new RequestHead(
                request.getMethod(),
                "/" + request.getUriInfo().getPath(),
                request::getHeaderString,
                name -> request.getUriInfo().getQueryParameters().getOrDefault(name, List.of()));
    }
}

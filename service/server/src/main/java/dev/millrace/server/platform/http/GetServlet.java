package dev.millrace.server.platform.http;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.apache.commons.io.function.IOConsumer;

/** Answers GET and HEAD outside the API, where the reply does not depend on the request. */
public final class GetServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;

    private final transient IOConsumer<HttpServletResponse> reply;

    public GetServlet(IOConsumer<HttpServletResponse> reply) {
        this.reply = reply;
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        reply.accept(response);
    }
}

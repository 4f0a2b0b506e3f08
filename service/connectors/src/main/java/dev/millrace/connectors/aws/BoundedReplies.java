package dev.millrace.connectors.aws;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.BoundedInputStream;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;

/** The SDK reads listings and errors into memory whole, so a user's server must not send endless ones. */
final class BoundedReplies implements ExecutionInterceptor {
    private static final long MAX_BYTES = 2 << 20;

    @Override
    public Optional<InputStream> modifyHttpResponseContent(
            Context.ModifyHttpResponse context, ExecutionAttributes attributes) {
        if (context.request() instanceof GetObjectRequest
                && context.httpResponse().isSuccessful()) {
            return context.responseBody();
        }
        return context.responseBody()
                .map(body -> Uncheck.get(() -> BoundedInputStream.builder()
                        .setInputStream(body)
                        .setMaxCount(MAX_BYTES)
                        .setOnMaxCount((most, count) -> {
                            throw new IOException("The reply has more than " + most + " bytes");
                        })
                        .get()));
    }
}

package dev.millrace.connectors.aws;

import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.SdkHttpRequest;

/**
 * Sends a small body without asking first, which saves a round trip. Besides, the JDK's client can miss a refusal that
 * closely follows "100 Continue", and then waits until its timeout. The SDK's own threshold is off across regions.
 */
final class SmallUploads implements ExecutionInterceptor {
    private static final long SMALL_BYTES = 32 * 1024;

    @Override
    public SdkHttpRequest modifyHttpRequest(Context.ModifyHttpRequest context, ExecutionAttributes attributes) {
        long bytes = context.requestBody()
                .flatMap(RequestBody::optionalContentLength)
                .orElse(Long.MAX_VALUE);
        return bytes <= SMALL_BYTES
                ? context.httpRequest().toBuilder().removeHeader("Expect").build()
                : context.httpRequest();
    }
}

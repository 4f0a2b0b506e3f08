package dev.millrace.flowfiles.aws;

import dev.millrace.connectors.aws.AwsOptions;
import dev.millrace.connectors.aws.AwsSession;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;

/** Signs requests that another HTTP client sends to an AWS service. */
public final class SigV4 implements Closeable {
    private final AwsV4HttpSigner signer = AwsV4HttpSigner.create();
    private final AwsSession session;
    private final String service;
    private final String region;

    /** @param service its signing name, such as {@code es}, {@code aoss} or {@code aps} */
    public SigV4(AwsOptions options, String service) throws IOException {
        this.service = service;
        region = Objects.requireNonNullElse(options.region(), AwsOptions.USUAL_REGION);
        session = new AwsSession(options.orRegion(region));
    }

    /**
     * The headers to set, by names in any case. Among them is {@code Host}, which has no default port.
     *
     * @param body the bytes as they are sent, after any compression
     * @throws IOException if no credentials are to be had at the moment
     */
    public Map<String, String> headers(String method, URI address, Supplier<InputStream> body) throws IOException {
        AwsCredentialsIdentity identity = AwsCalls.interruptibly(session.credentials()::resolveCredentials);
        SdkHttpRequest unsigned = SdkHttpRequest.builder()
                .method(SdkHttpMethod.fromValue(method))
                .uri(address)
                .build();
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        signer.sign(request -> request.identity(identity)
                        .request(unsigned)
                        .payload(body::get)
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, service)
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region))
                .request()
                .forEachHeader((name, values) -> headers.put(name, values.get(0)));
        return headers;
    }

    @Override
    public void close() {
        session.close();
    }
}

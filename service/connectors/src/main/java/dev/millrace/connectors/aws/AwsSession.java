package dev.millrace.connectors.aws;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;
import software.amazon.awssdk.services.sts.model.AssumeRoleRequest;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/** One set of credentials, and the clients made with them. Credentials are first looked for when one is used. */
public final class AwsSession implements Closeable {
    /** Longer than the longest poll of a queue. */
    private static final Duration SILENCE = Duration.ofSeconds(40);

    private final AwsOptions options;
    private final Deque<SdkAutoCloseable> opened = new ArrayDeque<>();
    private AwsCredentialsProvider credentials;

    public AwsSession(AwsOptions options) throws IOException {
        this.options = options;
        credentials = keep(DefaultCredentialsProvider.builder().build());
        if (options.roleArn() != null) {
            credentials = keep(StsAssumeRoleCredentialsProvider.builder()
                    .stsClient(client(StsClient.builder(), null))
                    .refreshRequest(AssumeRoleRequest.builder()
                            .roleArn(options.roleArn())
                            .roleSessionName("Millrace-" + UUID.randomUUID())
                            .externalId(options.externalId())
                            .overrideConfiguration(
                                    request -> options.stsHeaders().forEach(request::putHeader))
                            .build())
                    .build());
        }
    }

    /** @param endpoint of this one service, instead of the options' */
    public <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C extends SdkAutoCloseable> C client(
            B builder, @Nullable URI endpoint) throws IOException {
        builder.httpClientBuilder(UrlConnectionHttpClient.builder().socketTimeout(SILENCE))
                .credentialsProvider(credentials)
                .endpointOverride(endpoint != null ? endpoint : options.endpoint());
        if (options.region() != null) {
            builder.region(Region.of(options.region()));
        }
        try {
            return keep(builder.build());
        } catch (SdkException e) {
            throw new IOException("Cannot make an AWS client. Is aws.region set? " + e.getMessage());
        }
    }

    /** Names the bucket in the path wherever the endpoint is overridden, by the options or by the environment. */
    public S3Client s3(boolean alwaysPathStyle) throws IOException {
        S3EndpointProvider usual = S3EndpointProvider.defaultProvider();
        S3EndpointProvider endpoints = request -> usual.resolveEndpoint(request.toBuilder()
                .forcePathStyle(alwaysPathStyle || request.endpoint() != null)
                .build());
        return client(
                S3Client.builder()
                        .endpointProvider(endpoints)
                        .crossRegionAccessEnabled(true)
                        .overrideConfiguration(client -> client.addExecutionInterceptor(new SmallUploads())),
                null);
    }

    public AwsCredentialsProvider credentials() {
        return credentials;
    }

    @Override
    public void close() {
        opened.forEach(SdkAutoCloseable::close);
        opened.clear();
    }

    private <T extends SdkAutoCloseable> T keep(T resource) {
        opened.push(resource);
        return resource;
    }
}

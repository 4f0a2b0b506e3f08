package dev.millrace.connectors.aws;

import dev.millrace.connectors.outbound.AddressGuard;
import dev.millrace.connectors.outbound.GuardedHttp;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/**
 * An S3 client for a bucket that a user has named. It connects only to addresses that the guard has checked, follows no
 * redirect to another host, and never signs with the credentials of the service's own environment.
 */
public final class GuardedS3 implements Closeable {
    private static final Duration CONNECT = Duration.ofSeconds(5);
    private static final Duration SILENCE = Duration.ofSeconds(40);

    /** Whom the client signs as. */
    public sealed interface Login {}

    public record Keys(String id, String secret) implements Login {
        @Override
        public String toString() {
            return id;
        }
    }

    /** The service's own credentials only ask STS for the role that the options name. */
    public record AssumedRole(AwsOptions options) implements Login {
        public AssumedRole {
            Objects.requireNonNull(options.roleArn());
            Objects.requireNonNull(options.externalId());
        }
    }

    private final S3Client client;
    private final @Nullable AwsSession session;

    /** @param endpoint of a store that is not Amazon's */
    public GuardedS3(AddressGuard guard, @Nullable URI endpoint, String region, Login login) throws IOException {
        S3ClientBuilder builder = S3Client.builder()
                .region(Region.of(region))
                .httpClientBuilder(http(guard, endpoint == null || GuardedHttp.usesTls(endpoint)))
                .overrideConfiguration(settings -> settings.addExecutionInterceptor(new BoundedReplies()));
        if (endpoint == null) {
            builder.crossRegionAccessEnabled(true);
        } else {
            // Many other stores refuse the checksums that the SDK adds by default.
            builder.endpointOverride(endpoint)
                    .forcePathStyle(true)
                    .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                    .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
        }
        if (login instanceof Keys keys) {
            session = null;
            builder.credentialsProvider(
                    StaticCredentialsProvider.create(AwsBasicCredentials.create(keys.id(), keys.secret())));
        } else {
            session = new AwsSession(((AssumedRole) login).options());
            builder.credentialsProvider(session.credentials());
        }
        client = builder.build();
    }

    public S3Client client() {
        return client;
    }

    @Override
    public void close() {
        client.close();
        if (session != null) {
            session.close();
        }
    }

    /** Unlike the JDK's client, Apache's connects to the very address that its resolver has given. */
    private static Apache5HttpClient.Builder http(AddressGuard guard, boolean tls) {
        return Apache5HttpClient.builder()
                .connectionTimeout(CONNECT)
                .socketTimeout(SILENCE)
                .dnsResolver(GuardedHttp.resolver(guard, tls))
                .proxyConfiguration(ProxyConfiguration.builder()
                        .useSystemPropertyValues(false)
                        .useEnvironmentVariableValues(false)
                        .build());
    }
}

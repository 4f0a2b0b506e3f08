package dev.millrace.flowfiles.s3;

import dev.millrace.connectors.aws.AwsSession;
import dev.millrace.runtime.Trouble;
import dev.millrace.runtime.plugin.PluginContext;
import java.io.IOException;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import software.amazon.awssdk.services.s3.S3Client;

/** What all readings of a running source share. */
final class ReadingResources implements AutoCloseable {
    final ObjectOptions options;
    final PluginContext context;
    final Bookmarks bookmarks;
    final AwsSession session;
    final S3Client s3;
    final ObjectRemover remover;
    final Trouble downloading = new Trouble("Reading from S3");
    final BooleanSupplier stopped;

    ReadingResources(ObjectOptions options, PluginContext context, BooleanSupplier stopped) throws IOException {
        this.options = options;
        this.context = context;
        this.stopped = stopped;
        bookmarks = new Bookmarks(context.stateDirectory().resolve("bookmarks"));
        bookmarks.open();
        session = new AwsSession(options.aws());
        s3 = session.s3(options.pathStyle());
        remover = new ObjectRemover(s3, options.owners(), context);
    }

    Optional<String> problem() {
        return downloading.problem().or(remover::problem);
    }

    @Override
    public void close() {
        remover.close();
        session.close();
    }
}

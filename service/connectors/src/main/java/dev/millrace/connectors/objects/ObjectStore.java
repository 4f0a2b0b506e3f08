package dev.millrace.connectors.objects;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;

/** Files that are written whole and never changed, under keys with slashes. Safe on any thread. */
public interface ObjectStore extends Closeable {
    record Entry(String key, long bytes, Instant modified) {}

    @FunctionalInterface
    interface Visitor {
        /** Returns whether to go on. */
        boolean visit(Entry entry) throws IOException;
    }

    /** Returns once the object is durable. Until then, readers do not see it. */
    void put(String key, Path content) throws IOException;

    /** @throws NoSuchFileException if there is no such object */
    InputStream open(String key) throws IOException;

    /**
     * Visits the objects in a folder and below it, in the order of their keys.
     *
     * @param folder empty, or ending in a slash
     */
    void list(String folder, Visitor visitor) throws IOException;

    /** Deleting an object that is gone already does nothing. */
    void delete(String key) throws IOException;

    /** Where an object is, for messages. */
    String locationOf(String key);
}

package dev.millrace.connectors.flex.files;

import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** Files that DuckDB can read on this machine, until this is closed. Each has been found whole. */
public record LocalFiles(Map<Path, FlexFile> byPath, Runnable release) implements AutoCloseable {
    /** @param path as DuckDB gives it in the column {@code filename} */
    public FlexFile at(String path) {
        return Objects.requireNonNull(byPath.get(Path.of(path)), path);
    }

    @Override
    public void close() {
        release.run();
    }
}

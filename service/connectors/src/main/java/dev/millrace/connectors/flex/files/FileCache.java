package dev.millrace.connectors.flex.files;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.millrace.connectors.objects.ObjectStore;
import dev.millrace.logs.store.DamagedFileException;
import dev.millrace.logs.store.TooCostlyException;
import dev.millrace.runtime.Threads;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Copies of a bucket's files, so that DuckDB needs no credentials. Those that were read longest ago make room. */
final class FileCache implements AutoCloseable {
    private static final int DOWNLOADS_AT_ONCE = 8;

    private final class Copy {
        final FlexFile file;
        final Path path = folder.resolve(UUID.randomUUID() + ".parquet");
        int readers;
        volatile boolean present;

        Copy(FlexFile file) {
            this.file = file;
        }

        synchronized Path download() throws IOException {
            if (!present) {
                Files.createDirectories(folder);
                try (InputStream content = objects.open(file.name())) {
                    Files.copy(content, path, StandardCopyOption.REPLACE_EXISTING);
                } catch (NoSuchFileException e) {
                    throw DamagedFileException.missing(file.name());
                }
                present = true;
            }
            return path;
        }
    }

    private final ObjectStore objects;
    private final Path folder;
    private final long maxBytes;
    private final ExecutorService downloads =
            Executors.newCachedThreadPool(work -> Threads.daemon("flex-download", work));

    /** The one that was read longest ago is first. */
    private final Map<String, Copy> copies = new LinkedHashMap<>();

    private long bytes;

    FileCache(ObjectStore objects, Path folder, long maxBytes) {
        this.objects = objects;
        this.folder = folder;
        this.maxBytes = maxBytes;
    }

    /** Takes a file that has just been uploaded, since a merge or a search will soon want it. */
    void keep(FlexFile file, Path content) throws IOException {
        Copy copy = hold(file);
        try {
            Files.createDirectories(folder);
            Files.move(content, copy.path);
            copy.present = true;
        } finally {
            release(List.of(copy));
        }
    }

    LocalFiles fetch(Collection<FlexFile> files, ReadMemory reader) throws IOException {
        long needed = files.stream().mapToLong(FlexFile::bytes).sum();
        if (needed > maxBytes && files.size() > 1) {
            throw new TooCostlyException("This reads " + (needed >> 20) + " MB of Flex files, over the limit of "
                    + (maxBytes >> 20) + " MB (flex.cache). Shorten the time range, or name one index");
        }
        Map<Path, FlexFile> byPath = new LinkedHashMap<>();
        List<Copy> held = new ArrayList<>();
        for (FlexFile file : files) {
            held.add(hold(file));
            byPath.put(held.get(held.size() - 1).path, file);
        }
        LocalFiles local = new LocalFiles(byPath, () -> release(held));
        try {
            for (List<Copy> some :
                    Iterables.partition(Iterables.filter(held, copy -> !copy.present), DOWNLOADS_AT_ONCE)) {
                reader.requireWanted();
                download(some);
            }
            return local;
        } catch (IOException | RuntimeException e) {
            local.close();
            throw e;
        }
    }

    /** Its readers, if any, keep it until they end. */
    synchronized void drop(String name) {
        Copy copy = copies.remove(name);
        if (copy != null) {
            deleteIfUnused(copy);
        }
    }

    @Override
    public void close() {
        downloads.shutdownNow();
    }

    /** It waits for all of them, so that none goes on after its copy is released. */
    private void download(List<Copy> absent) throws IOException {
        Throwable failure = null;
        for (Future<Path> download :
                absent.stream().map(copy -> downloads.submit(copy::download)).toList()) {
            try {
                Uninterruptibles.getUninterruptibly(download);
            } catch (ExecutionException e) {
                failure = e.getCause();
            }
        }
        if (failure != null) {
            Throwables.throwIfInstanceOf(failure, IOException.class);
            throw new IOException(failure);
        }
    }

    private synchronized Copy hold(FlexFile file) {
        Copy copy = copies.remove(file.name());
        if (copy == null) {
            copy = new Copy(file);
            bytes += file.bytes();
        }
        copy.readers++;
        copies.put(file.name(), copy);
        makeRoom();
        return copy;
    }

    private synchronized void release(List<Copy> held) {
        for (Copy copy : held) {
            copy.readers--;
            if (!copy.equals(copies.get(copy.file.name()))) {
                deleteIfUnused(copy);
            }
        }
        makeRoom();
    }

    private void makeRoom() {
        for (var oldest = copies.values().iterator(); bytes > maxBytes && oldest.hasNext(); ) {
            Copy copy = oldest.next();
            if (copy.readers == 0) {
                oldest.remove();
                deleteIfUnused(copy);
            }
        }
    }

    private void deleteIfUnused(Copy copy) {
        if (copy.readers == 0) {
            bytes -= copy.file.bytes();
            // One that stays behind goes at the next start.
            copy.path.toFile().delete();
        }
    }
}

package dev.millrace.connectors.flex.files;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import dev.millrace.connectors.objects.FolderObjects;
import dev.millrace.connectors.objects.ObjectStore;
import dev.millrace.logs.store.DamagedFileException;
import dev.millrace.runtime.reading.ReadMemory;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Where Flex files are kept: a folder, whose files DuckDB reads in place, or a bucket with a cache. Safe on any thread. */
public final class FileStorage implements Closeable {
    private static final int MOST_REMEMBERED = 100_000;

    private final ObjectStore objects;
    private final FileCache cache;
    private final Map<String, FlexFile> damaged = new ConcurrentHashMap<>();

    /** When each file that was found whole had last been written. */
    private final Cache<Path, FileTime> checked =
            CacheBuilder.newBuilder().maximumSize(MOST_REMEMBERED).build();

    /** @param cache is not used for a folder */
    public FileStorage(ObjectStore objects, Path cache, long cacheBytes) {
        this.objects = objects;
        this.cache = new FileCache(objects, cache, cacheBytes);
    }

    static long checksumOf(Path file) throws IOException {
        return MoreFiles.asByteSource(file).hash(Hashing.crc32c()).padToLong();
    }

    /** May take the content away. */
    void put(FlexFile file, Path content) throws IOException {
        objects.put(file.name(), content);
        if (!(objects instanceof FolderObjects)) {
            cache.keep(file, content);
        }
    }

    /**
     * @param reader whose cancellation stops this
     * @throws DamagedFileException if one of the files is missing, or not as it was written
     */
    public LocalFiles fetch(Collection<FlexFile> files, ReadMemory reader) throws IOException {
        try {
            return fetchWhole(files, reader);
        } catch (DamagedFileException e) {
            files.stream().filter(file -> file.name().equals(e.name())).forEach(file -> damaged.put(e.name(), file));
            throw e;
        }
    }

    /** The files that {@link #fetch} has found missing or damaged. */
    public List<FlexFile> damaged() {
        return List.copyOf(damaged.values());
    }

    public void forgetDamage(FlexFile file) {
        damaged.remove(file.name());
    }

    private LocalFiles fetchWhole(Collection<FlexFile> files, ReadMemory reader) throws IOException {
        LocalFiles local = objects instanceof FolderObjects folder ? in(folder, files) : cache.fetch(files, reader);
        try {
            for (Map.Entry<Path, FlexFile> file : local.byPath().entrySet()) {
                reader.requireWanted();
                requireWhole(file.getKey(), file.getValue());
            }
            return local;
        } catch (IOException | RuntimeException e) {
            local.close();
            throw e;
        }
    }

    public void delete(String name) throws IOException {
        objects.delete(name);
        cache.drop(name);
    }

    @Override
    public void close() throws IOException {
        cache.close();
        objects.close();
    }

    private static LocalFiles in(FolderObjects folder, Collection<FlexFile> files) {
        Map<Path, FlexFile> byPath = new LinkedHashMap<>();
        files.forEach(file -> byPath.put(folder.pathOf(file.name()), file));
        return new LocalFiles(byPath, () -> {});
    }

    private void requireWhole(Path path, FlexFile file) throws IOException {
        try {
            FileTime written = Files.getLastModifiedTime(path);
            if (Files.size(path) != file.bytes()
                    || (!written.equals(checked.getIfPresent(path)) && checksumOf(path) != file.checksum())) {
                // The next reader fetches it anew, in case it has been restored, or only the copy is damaged.
                cache.drop(file.name());
                throw DamagedFileException.changed(file.name());
            }
            checked.put(path, written);
        } catch (NoSuchFileException e) {
            cache.drop(file.name());
            throw DamagedFileException.missing(file.name());
        }
    }
}

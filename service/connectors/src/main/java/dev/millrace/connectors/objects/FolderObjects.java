package dev.millrace.connectors.objects;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** Objects as the files of a folder. */
public final class FolderObjects implements ObjectStore {
    private final Path root;

    public FolderObjects(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    /** The file of a key, which may not exist. */
    public Path pathOf(String key) {
        Path path = root.resolve(key).normalize();
        if (!path.startsWith(root)) {
            throw new IllegalArgumentException("Not a key: " + key);
        }
        return path;
    }

    @Override
    public void put(String key, Path content) throws IOException {
        Path file = pathOf(key);
        Path folder = Objects.requireNonNull(file.getParent());
        Path partial = folder.resolve("." + UUID.randomUUID() + ".partial");
        try {
            synchronized (this) {
                createDurably(folder);
                Files.createFile(partial);
            }
            try (FileChannel out = FileChannel.open(partial, StandardOpenOption.WRITE)) {
                Files.copy(content, Channels.newOutputStream(out));
                out.force(true);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            force(folder);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    @Override
    public InputStream open(String key) throws IOException {
        return Files.newInputStream(pathOf(key));
    }

    @Override
    public void list(String folder, Visitor visitor) throws IOException {
        visit(pathOf(folder), folder, visitor);
    }

    /** Also removes the folders that this leaves empty. */
    @Override
    public synchronized void delete(String key) throws IOException {
        try {
            for (Path path = pathOf(key); !path.equals(root); path = Objects.requireNonNull(path.getParent())) {
                Files.deleteIfExists(path);
            }
        } catch (DirectoryNotEmptyException stillInUse) {
            // It holds other objects, and so do the folders above it.
        }
    }

    @Override
    public String locationOf(String key) {
        return pathOf(key).toString();
    }

    @Override
    public void close() {}

    private static boolean visit(Path folder, String prefix, Visitor visitor) throws IOException {
        List<String> names;
        try (Stream<Path> children = Files.list(folder)) {
            names = children.map(child -> child.getFileName() + (Files.isDirectory(child) ? "/" : ""))
                    .sorted()
                    .toList();
        } catch (NoSuchFileException empty) {
            return true;
        }
        for (String name : names) {
            Path child = folder.resolve(name);
            if (!(name.endsWith("/")
                    ? visit(child, prefix + name, visitor)
                    : visitFile(child, prefix + name, visitor))) {
                return false;
            }
        }
        return true;
    }

    private static boolean visitFile(Path file, String key, Visitor visitor) throws IOException {
        BasicFileAttributes attributes;
        try {
            attributes = Files.readAttributes(file, BasicFileAttributes.class);
        } catch (NoSuchFileException deletedMeanwhile) {
            return true;
        }
        return visitor.visit(
                new Entry(key, attributes.size(), attributes.lastModifiedTime().toInstant()));
    }

    private static void createDurably(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Path parent = Objects.requireNonNull(folder.getParent());
            createDurably(parent);
            Files.createDirectories(folder);
            force(parent);
        }
    }

    private static void force(Path folder) throws IOException {
        try (FileChannel entries = FileChannel.open(folder)) {
            entries.force(true);
        }
    }
}

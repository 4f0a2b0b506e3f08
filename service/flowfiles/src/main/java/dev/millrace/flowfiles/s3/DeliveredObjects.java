package dev.millrace.flowfiles.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.UUID;

/**
 * The objects that scans have delivered, as hashes spread over many small files. It takes no memory, and losing a part
 * of it costs only duplicates. A date would not do instead: an upload in parts appears long after the date that it gets.
 */
final class DeliveredObjects {
    private static final int FILES = 4096;
    private static final int ENTRY_BYTES = 16;

    private final Path folder;

    DeliveredObjects(Path stateDirectory) throws IOException {
        folder = Files.createDirectories(stateDirectory.resolve("scanned-v1"));
    }

    static UUID id(String... identity) {
        return UUID.nameUUIDFromBytes(String.join("\n", identity).getBytes(UTF_8));
    }

    /** The time that this was first called with. */
    Instant began(Instant now) throws IOException {
        Path file = folder.resolve("began");
        if (Files.notExists(file) || Files.size(file) != Long.BYTES) {
            Files.write(file, Longs.toByteArray(now.toEpochMilli()));
        }
        return Instant.ofEpochMilli(Longs.fromByteArray(Files.readAllBytes(file)));
    }

    synchronized boolean has(UUID id) throws IOException {
        return find(id) >= 0;
    }

    synchronized void add(UUID id) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(fileOf(id).toFile(), "rw")) {
            file.seek(wholeEntries(file));
            file.write(bytes(id));
        }
    }

    synchronized void remove(UUID id) throws IOException {
        int at = find(id);
        if (at < 0) {
            return;
        }
        try (RandomAccessFile file = new RandomAccessFile(fileOf(id).toFile(), "rw")) {
            long last = wholeEntries(file) - ENTRY_BYTES;
            byte[] moved = new byte[ENTRY_BYTES];
            file.seek(last);
            file.readFully(moved);
            file.seek(at);
            file.write(moved);
            file.setLength(last);
        }
    }

    private int find(UUID id) throws IOException {
        Path file = fileOf(id);
        byte[] entries = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
        byte[] wanted = bytes(id);
        for (int at = 0; at + ENTRY_BYTES <= entries.length; at += ENTRY_BYTES) {
            if (Arrays.equals(entries, at, at + ENTRY_BYTES, wanted, 0, ENTRY_BYTES)) {
                return at;
            }
        }
        return -1;
    }

    private Path fileOf(UUID id) {
        return folder.resolve(Integer.toHexString(Math.floorMod(id.getLeastSignificantBits(), FILES)));
    }

    /** A crash may have cut the last one short. */
    private static long wholeEntries(RandomAccessFile file) throws IOException {
        return file.length() / ENTRY_BYTES * ENTRY_BYTES;
    }

    private static byte[] bytes(UUID id) {
        return ByteBuffer.allocate(ENTRY_BYTES)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .array();
    }
}

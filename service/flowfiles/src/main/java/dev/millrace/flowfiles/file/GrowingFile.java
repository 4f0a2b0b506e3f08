package dev.millrace.flowfiles.file;

import dev.millrace.runtime.BulkInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import org.jspecify.annotations.Nullable;

/** A file's bytes as they come. It gives none once the file is no longer the one whose earlier bytes it gave. */
final class GrowingFile extends BulkInputStream {
    private final int headBytes;
    private final RandomAccessFile file;
    private long position;

    /** The furthest place that is known. */
    private FilePosition furthest;

    GrowingFile(RandomAccessFile file, FilePosition known, int headBytes) {
        this.file = file;
        this.furthest = known;
        this.headBytes = headBytes;
    }

    FilePosition furthest() {
        return furthest;
    }

    boolean isIntact() throws IOException {
        return furthest.isIn(file);
    }

    boolean holds(FilePosition mark) throws IOException {
        return mark.isIn(file);
    }

    /** Null if the file has been truncated. */
    @Nullable
    FilePosition markAt(long offset) throws IOException {
        FilePosition mark = FilePosition.at(file, offset, headBytes);
        return isIntact() ? mark : null;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        file.seek(position);
        int read = file.read(into, offset, length);
        // The file is checked after the read, since the file may be truncated and written again at any moment.
        FilePosition mark = read < 0 ? null : markAt(position + read);
        if (mark == null) {
            return -1;
        }
        position += read;
        if (position > furthest.offset()) {
            furthest = mark;
        }
        return read;
    }

    @Override
    public long skip(long bytes) {
        position += bytes;
        return bytes;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}

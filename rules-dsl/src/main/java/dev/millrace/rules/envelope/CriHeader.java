package dev.millrace.rules.envelope;

import org.jspecify.annotations.Nullable;

/**
 * What containerd and CRI-O put before each line of a container's output: {@code 2027-01-02T10:00:00.1Z stdout F }.
 *
 * @param partial whether the line goes on in the stream's next one
 * @param length where the container's own text begins
 */
public record CriHeader(String timestamp, String stream, boolean partial, int length) {
    /** No header is longer, so a caller with bytes need decode no more than this. */
    public static final int MAX_LENGTH = 48;

    private static final String STDOUT = "stdout";
    private static final String STDERR = "stderr";

    /** Null unless the line begins with a header. */
    public static @Nullable CriHeader read(String line) {
        int dateEnd = IsoDates.endOfZoned(line);
        if (dateEnd < 0) {
            return null;
        }
        boolean out = line.startsWith(" stdout ", dateEnd);
        int tag = dateEnd + " stdout ".length();
        if ((!out && !line.startsWith(" stderr ", dateEnd)) || tag == line.length()) {
            return null;
        }
        char mark = line.charAt(tag);
        boolean bare = tag + 1 == line.length();
        if ((mark != 'F' && mark != 'P') || (!bare && line.charAt(tag + 1) != ' ')) {
            return null;
        }
        return new CriHeader(line.substring(0, dateEnd), out ? STDOUT : STDERR, mark == 'P', bare ? tag + 1 : tag + 2);
    }

    public static boolean isStream(@Nullable Object name) {
        return STDOUT.equals(name) || STDERR.equals(name);
    }

    /** The same header, for a line that is whole. */
    public String completed() {
        return timestamp + " " + stream + " F ";
    }
}

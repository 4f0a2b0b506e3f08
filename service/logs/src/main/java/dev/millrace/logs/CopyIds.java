package dev.millrace.logs;

/** The ids that searches show for the copies which a flow has put into further indexes. */
public final class CopyIds {
    public static final char SEPARATOR = '~';

    private CopyIds() {}

    public static String of(String id, String index) {
        return id + SEPARATOR + index;
    }

    /** The id of the log that this may be a copy of. */
    public static String originalOf(String id) {
        int copy = id.indexOf(SEPARATOR);
        return copy < 0 ? id : id.substring(0, copy);
    }
}

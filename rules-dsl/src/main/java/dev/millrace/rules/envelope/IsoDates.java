package dev.millrace.rules.envelope;

/** Finds an RFC 3339 date at the start of a line by its shape alone. It is asked of every log, so it uses no pattern. */
final class IsoDates {
    private static final String SECONDS = "0000-00-00T00:00:00";
    private static final String OFFSET = "00:00";
    private static final int MAX_FRACTION = 9;

    private IsoDates() {}

    /** Where the date ends, or -1 unless the line begins with one that has a zone. */
    static int endOfZoned(String line) {
        int at = SECONDS.length();
        if (line.length() <= at || line.charAt(10) != 'T' || !hasShape(line, 0, SECONDS)) {
            return -1;
        }
        if (line.charAt(at) == '.') {
            int limit = Math.min(line.length(), ++at + MAX_FRACTION);
            while (at < limit && isDigit(line.charAt(at))) {
                at++;
            }
        }
        if (line.startsWith("Z", at)) {
            return at + 1;
        }
        boolean signed = line.startsWith("+", at) || line.startsWith("-", at);
        return signed && hasShape(line, at + 1, OFFSET) ? at + 1 + OFFSET.length() : -1;
    }

    /** Whether the line has this text at a position, where a zero stands for any digit. */
    static boolean hasShape(String line, int from, String shape) {
        if (from + shape.length() > line.length()) {
            return false;
        }
        for (int i = 0; i < shape.length(); i++) {
            char found = line.charAt(from + i);
            if (shape.charAt(i) == '0' ? !isDigit(found) : found != shape.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}

package dev.millrace.rules.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.grok.value.Tree;
import dev.millrace.grok.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the JSON of {@code journalctl -o json}, and of shippers that keep the journal's field names. */
public final class JournalEntries {
    private static final String MESSAGE = "MESSAGE";
    private static final String MICROSECONDS = "__REALTIME_TIMESTAMP";
    private static final List<String> MARKS = List.of(MICROSECONDS, "SYSLOG_IDENTIFIER", "_BOOT_ID");

    private JournalEntries() {}

    /**
     * Takes the message and the header's fields out of an entry. Any other object gives null, and is left as it is.
     *
     * @param message the one that preprocessing has found, as it does where Vector has renamed the journal's
     */
    public static @Nullable Envelope take(Tree entry, @Nullable String message) {
        String text = message == null ? textOf(entry.get(MESSAGE)) : entry.get("PRIORITY") == null ? null : message;
        if (text == null || MARKS.stream().allMatch(mark -> entry.get(mark) == null)) {
            return null;
        }
        if (message == null) {
            entry.remove(MESSAGE);
        }
        Tree syslog = new Tree();
        double microseconds = Values.number(entry.get(MICROSECONDS));
        if (microseconds > 0) {
            syslog.put("timestamp", (long) microseconds / 1000);
        }
        moveNumber(entry, "PRIORITY", syslog, "severity");
        moveNumber(entry, "SYSLOG_FACILITY", syslog, "facility");
        moveText(entry, "SYSLOG_IDENTIFIER", syslog, "appname");
        moveText(entry, "_HOSTNAME", syslog, "hostname");
        moveText(entry, "_PID", syslog, "procid");
        return new Envelope(
                Envelope.Kind.JOURNAL, syslog.isEmpty() ? new Tree() : new Tree().put("syslog", syslog), text);
    }

    /** A message with control characters, such as colour codes, is written as a list of bytes. */
    private static @Nullable String textOf(@Nullable Object message) {
        if (message instanceof List<?> list && list.stream().allMatch(Long.class::isInstance)) {
            byte[] bytes = new byte[list.size()];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = ((Long) list.get(i)).byteValue();
            }
            return new String(bytes, UTF_8);
        }
        return message instanceof String text ? text : null;
    }

    private static void moveNumber(Tree entry, String field, Tree syslog, String name) {
        double number = Values.number(entry.get(field));
        if (!Double.isNaN(number)) {
            entry.remove(field);
            syslog.put(name, (long) number);
        }
    }

    private static void moveText(Tree entry, String field, Tree syslog, String name) {
        String text = Values.text(entry.get(field));
        if (text != null) {
            entry.remove(field);
            syslog.put(name, text);
        }
    }
}

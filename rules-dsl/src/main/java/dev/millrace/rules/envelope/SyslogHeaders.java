package dev.millrace.rules.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.grok.GrokInput;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the headers of syslog and of the journal's text forms. A priority is proof of a header. Without one, a program's
 * own date and first words must not pass for a header, so it takes other signs: two, of which one is strong,
 * or one where the source is syslog.
 */
final class SyslogHeaders {
    /** The daemons themselves, and the programs that leave the dates of their logs to one. */
    private static final String[] ALWAYS_SYSLOG = {"syslog", "rsyslog", "syslog-ng", "sshd", "postfix"};

    /** The usual tags that come without a process id. */
    private static final Set<String> SYSTEM_TAGS = Set.of("kernel", "sudo", "su", "systemd", "rsyslogd", "root");

    private static final int SHORTEST_SHARED_NAME = 4;
    private static final int LONGEST_OCTET_COUNT = 8;
    private static final int LONGEST_HEADER = 400;
    private static final int SEVERITIES = 8;
    private static final int RULES_UP_TO_TAGGED = 3;

    private static final Pattern HOST_NAME = Pattern.compile("localhost|[a-z]+[.-][a-z.-]+");
    private static final Pattern RSYSLOG_DATE = Pattern.compile(".{19}\\.\\d{6}[+-].*");

    /** How rsyslog writes a tab, a line feed and a carriage return. With more digits it is rather a number or a colour. */
    private static final Pattern ESCAPE = Pattern.compile("#0(1[125])(?![0-9])");

    /** Compiled when a line first looks as if it had a header. */
    private static final class Compiled {
        static final HeaderRules RULES = new HeaderRules(Envelope.Kind.SYSLOG, "syslog.grok");
    }

    private SyslogHeaders() {}

    /**
     * A header that needs no help from the log's source.
     *
     * @param isWholeLog false for the message of a JSON log, in which a priority alone is rather a number in brackets
     */
    static @Nullable Envelope read(String text, boolean isWholeLog, Event event, GrokInput input) {
        if (hasPriority(text, event)) {
            int rules = Compiled.RULES.size() - (isWholeLog || isAlwaysSyslog(event.source()) ? 0 : 1);
            return completed(Compiled.RULES.read(text, rules, event, input));
        }
        Envelope tagged = mayBeTagged(text) ? Compiled.RULES.read(text, RULES_UP_TO_TAGGED, event, input) : null;
        boolean certain = tagged != null
                && signs(tagged, event) >= 2
                && (hasStrongSign(tagged, event) || isAlwaysSyslog(event.source()));
        return certain ? completed(tagged) : null;
    }

    /** Any form of header, if the log's source promises one. */
    static @Nullable Envelope readLeniently(String text, Event event, GrokInput input) {
        if (!isAlwaysSyslog(event.source())) {
            return null;
        }
        // A shipper may have taken the real header off already.
        Envelope header = Compiled.RULES.read(text, Compiled.RULES.size(), event, input);
        return header != null && signs(header, event) >= 1 ? completed(header) : null;
    }

    static boolean isAlwaysSyslog(@Nullable String source) {
        for (String known : ALWAYS_SYSLOG) {
            if (known.equalsIgnoreCase(source)) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasPriority(String text, Event event) {
        int at = 0;
        while (at < LONGEST_OCTET_COUNT && at < text.length() && IsoDates.isDigit(text.charAt(at))) {
            at++;
        }
        if (at == 0) {
            return IsoDates.hasShape(text, 0, "<0");
        }
        return IsoDates.hasShape(text, at, " <0") && (isAlwaysSyslog(event.source()) || countFits(text, at));
    }

    /** The count may include a line end that is gone. */
    private static boolean countFits(String text, int digits) {
        int missing = Integer.parseInt(text, 0, digits, 10) - (text.getBytes(UTF_8).length - digits - 1);
        return missing >= 0 && missing <= 2;
    }

    /** Whether there is a date, and one of the two words after it ends in a colon. */
    private static boolean mayBeTagged(String text) {
        if (text.length() < "Jan 2 10:00:00 a:".length()) {
            return false;
        }
        boolean bsd =
                text.charAt(3) == ' ' && (IsoDates.hasShape(text, 6, " 00:") || IsoDates.hasShape(text, 5, " 00:"));
        if (!bsd && !(text.charAt(10) == 'T' && text.charAt(4) == '-')) {
            return false;
        }
        int at = text.indexOf(' ', 10);
        for (int word = 0; word < 3 && at > 0 && at < LONGEST_HEADER; word++) {
            at = text.indexOf(' ', at + 1);
            if (text.charAt((at < 0 ? text.length() : at) - 1) == ':') {
                return true;
            }
        }
        return false;
    }

    /** Counts a daemon's form of date, a process id, a name like a host's, and a tag or text that fits a header. */
    private static int signs(Envelope header, Event event) {
        Tree syslog = header.attributes().writableChild("syslog");
        int signs = (hasPid(syslog) ? 1 : 0) + (hasDaemonsDate(syslog) ? 1 : 0);
        if (signs < 2 && syslog.get("hostname") instanceof String host && isHostName(host, event)) {
            signs++;
        }
        if (signs < 2 && syslog.get("appname") instanceof String tag) {
            signs += namesSource(tag, event.source()) || SYSTEM_TAGS.contains(tag) ? 1 : 0;
            signs += startsAsAWholeLog(header.text()) ? 1 : 0;
        }
        return signs;
    }

    /** A thread's name can look like a host's, and a program's date like a daemon's. These it can hardly have. */
    private static boolean hasStrongSign(Envelope header, Event event) {
        Tree syslog = header.attributes().writableChild("syslog");
        return hasPid(syslog)
                || (syslog.get("hostname") instanceof String host && host.equals(event.host()))
                || (syslog.get("appname") instanceof String tag
                        && (namesSource(tag, event.source()) || SYSTEM_TAGS.contains(tag)))
                || (hasDaemonsDate(syslog) && startsAsAWholeLog(header.text()));
    }

    private static boolean hasPid(Tree syslog) {
        return syslog.get("procid") instanceof String id && IsoDates.hasShape(id, 0, "0");
    }

    private static boolean hasDaemonsDate(Tree syslog) {
        return !(syslog.get("timestamp") instanceof String iso)
                || syslog.get("version") != null
                || (hasPid(syslog) ? hasOffset(iso) : RSYSLOG_DATE.matcher(iso).matches());
    }

    private static boolean isHostName(String name, Event event) {
        for (int at = name.length() - 1; at >= 0; at--) {
            if (IsoDates.isDigit(name.charAt(at))) {
                return true;
            }
        }
        return name.equals(event.host())
                || (name.length() < LONGEST_HEADER && HOST_NAME.matcher(name).matches());
    }

    /** As {@code mysqld} does for {@code mysql}, and {@code postgres} for {@code postgresql}. */
    private static boolean namesSource(String tag, @Nullable String source) {
        int shared = source == null ? 0 : Math.min(tag.length(), source.length());
        return source != null
                && (shared >= SHORTEST_SHARED_NAME || tag.length() == source.length())
                && tag.regionMatches(true, 0, source, 0, shared);
    }

    private static boolean startsAsAWholeLog(String text) {
        int at = text.startsWith("[") ? 1 : 0;
        return text.startsWith("{\"")
                || IsoDates.hasShape(text, at, "0000-00-00")
                || IsoDates.hasShape(text, at, "0000/00/00");
    }

    /** Log daemons write UTC as an offset too, where programs mostly write Z. */
    private static boolean hasOffset(String iso) {
        return iso.indexOf('+') > 0 || iso.lastIndexOf('-') > 10;
    }

    private static @Nullable Envelope completed(@Nullable Envelope header) {
        if (header == null) {
            return null;
        }
        Tree syslog = header.attributes().writableChild("syslog");
        if (syslog.get("priority") instanceof Long priority) {
            syslog.put("facility", priority / SEVERITIES).put("severity", priority % SEVERITIES);
        }
        if (syslog.get("structured_data") instanceof String elements) {
            Tree parameters = StructuredData.parameters(elements);
            if (!parameters.isEmpty()) {
                syslog.put("parameters", parameters);
            }
        }
        String text = header.text();
        if (text.contains("#01")) {
            text = ESCAPE.matcher(text)
                    .replaceAll(escape -> Character.toString(Integer.parseInt(escape.group(1), 8)))
                    .stripTrailing();
        }
        return new Envelope(header.kind(), header.attributes(), withoutJsonCookie(text));
    }

    /** The cookie tells rsyslog and syslog-ng that JSON follows. */
    private static String withoutJsonCookie(String text) {
        return text.startsWith("@cee:") ? text.substring("@cee:".length()).stripLeading() : text;
    }
}

package dev.millrace.grok.logstash;

import static org.assertj.core.api.Assertions.assertThat;

import io.krakens.grok.api.Grok;
import io.krakens.grok.api.GrokCompiler;
import io.krakens.grok.api.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Runs our standard patterns beside java-grok, Data Prepper's engine, on examples and on seeded slips in them. */
class StandardPatternsTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 150);
    private static final String SLIPS = " .:-+/\\\"'`_%@,;=?&#~|!$*^()[]{}<>0123456789aefxgTZ\té\n";

    /** Names, and then texts that some of them match. */
    private static final String EXAMPLES = """
            USERNAME USER WORD NOTSPACE SPACE DATA GREEDYDATA PROG -> mary.o-neil_2 | two  words | app/worker%1
            INT BASE10NUM NUMBER BASE16NUM BASE16FLOAT POSINT NONNEGINT -> -12.50 | +.5 007 | 0x1F.8 | v1.2.3 | 10-20
            QUOTEDSTRING QS -> say "a \\"b\\" c" | '' x | `ls \\` -l` | "" | 'it\\'s' | "a\\\\" b"
            UUID -> 3f2b8c1e-9d4a-4E7B-a1c2-0123456789ab
            MAC CISCOMAC WINDOWSMAC COMMONMAC -> 0a:1B:2c:3d:4e:5f | 0A-1B-2C-3D-4E-5F | 0a1b.2c3d.4e5f
            IPV4 IP IPORHOST -> 10.0.255.249 | 192.168.001.20 | 256.1.1.300
            IPV6 IP IPORHOST -> 2001:db8:0:1:2:3:4:5 | fe80::1%eth0 | ::1 | a:b::c:d:e | 1:2:3:4:5:6:7:: | 1::2:3:4:5:6:7
            IPV6 IP -> ::ffff:10.1.2.3 | 1:2:3:4:5:6:1.2.3.4 | 1:2:3:4:5::1.2.3.4 | 64:ff9b::192.0.2.33
            HOSTNAME HOST IPORHOST SYSLOGHOST HOSTPORT URIHOST -> db-1.example.org.:5432 | 10.1.2.3:80 | a_b:0
            PATH UNIXPATH WINPATH TTY -> /var/log/a\\ b,c@1.txt | C:\\Temp\\a b?.log | \\\\host\\share | /dev/pts/3 | /dev/ttyp0
            URI URIPROTO URIPATH URIPARAM URIPATHPARAM -> svn+ssh://me:pw@host.io:22/a/b;c?x=[1]&y=%20#top | file:///etc
            MONTH DAY TZ -> Sunday September | Tue Mar | May June Jul | EST PDT UTC CET | Mär Okt january
            MONTHNUM MONTHNUM2 MONTHDAY YEAR HOUR MINUTE SECOND ISO8601_SECOND -> 12 | 09 | 31 | 2027 | 23 | 60,5 | 7
            TIME ISO8601_TIMEZONE -> 23:59:60.123 +01:30 | 7:05:09,4 Z | 123:45:06 -0800
            DATE_US DATE_EU DATE DATESTAMP -> 12/31/2026 23:59:01 | 31.01.27-04:05:06 | 1-2-2027 3:04:05
            TIMESTAMP_ISO8601 -> 2027-01-02T03:04:05.678+01:00 | 2027-12-31 2359Z | 27-1-2T3:04
            DATESTAMP_RFC822 DATESTAMP_OTHER -> Sat Jan 2 2027 03:04:05 UTC | Sat Jan 02 03:04:05 PST 2027
            DATESTAMP_RFC2822 DATESTAMP_EVENTLOG -> Sat, 2 Jan 2027 03:04:05 +0100 | 20270102030405
            HTTPDATE SYSLOGTIMESTAMP -> 02/Jan/2027:03:04:05 -0700 | Jan  2 03:04:05
            SYSLOGPROG SYSLOGFACILITY SYSLOGBASE MESSAGESLOG -> Jan 12 03:04:05 <4.6> gate.lan sshd[812]: bye | May  1 13:04:05 ::1 cron: x
            LOGLEVEL -> WARNING warn | Error ERR | critical CRIT | Emergency EMERG | trace Debug | INFO notice | ALERT | Fatal SEVERE
            COMMONAPACHELOG COMBINEDAPACHELOG -> 10.1.2.3 - ann [02/Jan/2027:03:04:05 +0100] "GET /a?b=1 HTTP/1.1" 200 512 "-" "curl/8 (x; \\"y\\")"
            COMMONAPACHELOG COMBINEDAPACHELOG -> 2001:db8::7 - - [2/Feb/2027:13:04:05 -0000] "\\x16" 400 - "" "-"
            """;

    @Test
    void acceptAndCaptureWhatDataPreppersDo() {
        GrokCompiler oracle = GrokCompiler.newInstance();
        oracle.registerDefaultPatterns();
        Random random = new Random(4);
        List<String> differences = new ArrayList<>();
        for (String line : EXAMPLES.lines().toList()) {
            String[] sides = line.split(" -> ");
            for (String name : sides[0].split(" ")) {
                for (String use : List.of("%{X:all}", "^%{X:all}$", "%{X:all}(?<rest>...)$")) {
                    String pattern = use.replace("X", name);
                    compare(oracle.compile(pattern, true), pattern, sides[1].split(" \\| "), random, differences);
                }
            }
        }
        assertThat(differences).isEmpty();
    }

    private static void compare(Grok theirs, String pattern, String[] texts, Random random, List<String> differences) {
        LogstashPattern ours = LogstashPattern.compile(pattern, PatternLibrary.STANDARD, true);
        int found = 0;
        for (int round = 0; round < ROUNDS && found < 3; round++) {
            String text = round < texts.length ? texts[round] : slipped(texts[round % texts.length], random);
            Map<String, Object> expected = captures(theirs, text);
            Map<String, Object> actual = new TreeMap<>(Captured.by(ours, text));
            if (!expected.toString().equals(actual.toString()) && !isMeantToDiffer(pattern, text)) {
                differences.add(pattern + " on <" + text + ">: " + actual + ", not " + expected + "\n");
                found++;
            }
        }
    }

    /** The processor passes over blank texts. Theirs takes "|race" for a level, and cuts ::1.2.3.4 off at its dot. */
    private static boolean isMeantToDiffer(String pattern, String text) {
        return text.isBlank()
                || (pattern.contains("LOGLEVEL") && text.contains("|"))
                || (pattern.startsWith("%{IP") && !pattern.endsWith("$") && text.matches("(?s).*:.*:\\d+\\..*"));
    }

    private static Map<String, Object> captures(Grok grok, String text) {
        Match match = grok.match(text);
        match.setKeepEmptyCaptures(false);
        return new TreeMap<>(match.capture());
    }

    private static String slipped(String example, Random random) {
        StringBuilder text = new StringBuilder(example);
        for (int slips = 1 + random.nextInt(3); slips > 0 && !text.isEmpty(); slips--) {
            int at = random.nextInt(text.length());
            char slip = SLIPS.charAt(random.nextInt(SLIPS.length()));
            switch (random.nextInt(5)) {
                case 0 -> text.insert(at, slip);
                case 1 -> text.setCharAt(at, slip);
                case 2 -> text.deleteCharAt(at);
                case 3 -> text.delete(0, random.nextInt(4) == 0 ? at : 0);
                default -> text.insert(at, text.charAt(at));
            }
        }
        return text.toString();
    }
}

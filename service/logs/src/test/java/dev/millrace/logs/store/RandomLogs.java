package dev.millrace.logs.store;

import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.Status;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Logs and queries drawn from the same few awkward parts, so that they often meet. */
public final class RandomLogs {
    public static final List<String> KEYS =
            List.of("a", "b", "A", "a.b", "a=b", "a#", "~", "a\\", "größe", "", "a b", "network", "client", "a\u007F");
    private static final List<String> WORDS = List.of(
            "disk",
            "Disk",
            "disks",
            "full",
            "ÉCHEC",
            "échec",
            "DİSK",
            "dis\u212A",
            "ΟΔΟΣ",
            "接続",
            "𐐀𐐨",
            "x_1",
            "7",
            "接",
            "続行",
            "ディスク",
            "ดิสก์",
            "𠮷",
            "31m",
            "m");
    private static final List<String> GAPS = List.of(
            " ",
            " ",
            ", ",
            "-",
            "\n",
            "😀",
            "—",
            ".",
            "",
            " -> ",
            "\uD800",
            "",
            "。",
            "\u001B[1;31m",
            "\u001B[m",
            "\u001B[2K",
            "\u001B(B",
            " #033[0m",
            "[0m");
    private static final List<String> NUMBERS = List.of(
            "0",
            "-0.0",
            "1",
            "1.0",
            "1.5",
            "1.50",
            "-2",
            "10",
            "200",
            "2e2",
            "007",
            "1e999",
            "9007199254740992",
            "9007199254740993",
            "100000000000000000001",
            "999999999999999",
            "1000000000000000",
            "19",
            "2");
    private static final List<String> ADDRESSES =
            List.of("10.0.0.1", "10.255.255.255", "11.0.0.0", "::ffff:10.0.0.1", "FD00::1", "::", "::1:0:0:0");
    private static final List<String> BLOCKS = List.of("10.0.0.0/8", "0.0.0.0/0", "10.0.0.1", "fd00::/8", "::/0");
    private static final List<String> ODD = List.of(
            "", " ", "a*", "a?", "b=1", "\\", "\"", "true", "a:1", "\uFF21", "😀", "1:", "2-", "a\u007Fb", "a\u0080b");
    private static final List<Object> SCALARS = List.of(
            0L,
            1L,
            -2L,
            200L,
            7L,
            9007199254740992L,
            9007199254740993L,
            -0.0,
            1.0,
            1.5,
            1e300,
            true,
            BigInteger.TEN.pow(20));
    private static final List<String> TAG_KEYS = List.of("env", "ENV", "en", "a=b", "env:a", "İ");

    private final Random random;

    public RandomLogs(long seed) {
        random = new Random(seed);
    }

    public Event log(long timestamp) {
        Tree attributes = object(0);
        if (chance(4)) {
            attributes.put("title", chance(3) ? several(3, this::sentence) : sentence());
        }
        if (chance(4)) {
            attributes.put("error", new Tree().put(pick(List.of("message", "stack", "kind")), sentence()));
        }
        Event event = new Event(timestamp, attributes);
        event.setStatus(pick(List.of(Status.values())));
        event.setMessage(chance(8) ? null : sentence());
        event.setService(chance(3) ? null : text());
        event.setHost(chance(3) ? null : text());
        event.setTraceId(chance(3) ? null : pick(NUMBERS));
        event.setTags(several(4, () -> pick(TAG_KEYS) + (chance(5) ? "" : ":" + text())));
        return event;
    }

    public String query(int depth) {
        return switch (depth == 3 ? 9 : random.nextInt(10)) {
            case 0 -> "(" + query(depth + 1) + " " + query(depth + 1) + ")";
            case 1, 2 -> "(" + query(depth + 1) + " OR " + query(depth + 1) + ")";
            case 3 -> "-" + query(depth + 1);
            default -> term();
        };
    }

    private String term() {
        if (chance(3)) {
            String words = chance(2) ? pick(WORDS) : pick(WORDS) + pick(GAPS) + pick(WORDS);
            return pick(List.of("", "", "message:", "*:")) + pattern(chance(12) ? pick(GAPS) : words);
        }
        if (chance(20)) {
            return "index:" + pattern(pick(List.of("main", "MAIN", "old-logs-main", "1")));
        }
        String field = switch (random.nextInt(5)) {
            case 0 -> pick(List.of("service", "host", "status", "trace_id"));
            case 1 -> escaped(pick(TAG_KEYS));
            default ->
                "@"
                        + escaped(
                                chance(3)
                                        ? pick(KEYS) + "." + pick(KEYS)
                                        : pick(KEYS).replaceFirst("^$", "a"));
        };
        return switch (random.nextInt(9)) {
            case 0 -> pick(List.of(field, field, "message", "tags")) + ":*";
            case 1 -> field + ":" + pick(List.of(">", ">=", "<", "<=")) + bound();
            case 2 -> field + ":" + pick(List.of("[", "{")) + bound() + " TO " + bound() + pick(List.of("]", "}"));
            case 3 -> "CIDR(" + field + ", " + pick(BLOCKS) + ", " + pick(BLOCKS) + ")";
            case 4 -> "tags:" + pattern(pick(TAG_KEYS) + (chance(2) ? "" : ":" + text()));
            default -> field + ":" + pattern(text());
        };
    }

    private String bound() {
        return chance(6) ? "*" : quoted(chance(3) ? text() : pick(NUMBERS));
    }

    /** The text, as it is or with wildcards in place of some of it. */
    private String pattern(String text) {
        if (text.isEmpty() || chance(2)) {
            return quoted(text);
        }
        String inner = text.codePoints()
                .mapToObj(c -> chance(6) ? pick(List.of("*", "?")) : escaped(Character.toString(c)))
                .collect(Collectors.joining());
        return (chance(3) ? "*" : "") + inner + (chance(3) ? "*" : "");
    }

    private Tree object(int depth) {
        Tree tree = new Tree();
        several(depth == 0 ? 8 : 4, () -> pick(KEYS)).forEach(key -> tree.put(key, value(depth + 1)));
        return tree;
    }

    private Object value(int depth) {
        return switch (random.nextInt(depth > 2 ? 4 : 7)) {
            case 0 -> pick(SCALARS);
            case 4, 5 -> object(depth);
            case 6 -> several(4, () -> chance(6) ? null : value(depth + 1));
            default -> text();
        };
    }

    private String text() {
        return pick(pick(List.of(WORDS, NUMBERS, NUMBERS, ADDRESSES, ODD)));
    }

    private String sentence() {
        return String.join("", several(6, () -> pick(WORDS) + pick(GAPS)));
    }

    private static String quoted(String text) {
        return '"' + escaped(text) + '"';
    }

    private static String escaped(String text) {
        return text.replaceAll("[^\\w.]", "\\\\$0");
    }

    private <T> List<T> several(int fewerThan, Supplier<T> one) {
        return Stream.generate(one).limit(random.nextInt(fewerThan)).toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }
}

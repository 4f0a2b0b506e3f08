package dev.millrace.benchmarks.suites;

import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Load;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Access logs of many visitors at once. Each has a random address and the user agent of any client in the real log, and asks
 * for what another client asked for there. Some requests are for pages of their own, with another size.
 */
final class DistinctAccessLogs extends DistinctLogs {
    private static final Pattern COMBINED = Pattern.compile(
            "(\\S+) \\S+ \\S+ \\[[^]]*] \"(\\w+) ([^\\s\"]+) (HTTP/[\\d.]+)\" (\\d+) (\\d+|-) (\"[^\"]*\") (\"[^\"]*\")");
    private static final String COMMON_WORD = "Ubuntu";
    private static final int VISITORS = 200;
    private static final int OWN_PAGES_PERCENT = 25;

    private record Request(
            String method, String url, String protocol, String status, String bytes, String referer, String agent) {}

    private static final class Visit {
        List<Request> requests = List.of();
        int next;
        String address = "";
        String agent = "";
        String service = "";
    }

    private final List<List<Request>> clients;
    private final List<Visit> visits = new ArrayList<>();
    private final boolean shipped;
    private long second;
    private String date = "";

    /** @param shipped whether each line is in a JSON object with a service, a host and tags, as an agent sends it */
    DistinctAccessLogs(List<String> real, boolean shipped) {
        Map<String, List<Request>> byAddress = new LinkedHashMap<>();
        for (String line : real) {
            Matcher parts = COMBINED.matcher(line);
            if (parts.matches()) {
                byAddress
                        .computeIfAbsent(parts.group(1), any -> new ArrayList<>())
                        .add(new Request(
                                parts.group(2),
                                parts.group(3),
                                parts.group(4),
                                parts.group(5),
                                parts.group(6),
                                parts.group(7),
                                parts.group(8)));
            }
        }
        Bench.check(!byAddress.isEmpty(), "The log has no line in the combined format");
        this.clients = List.copyOf(byAddress.values());
        this.shipped = shipped;
        while (visits.size() < VISITORS) {
            visits.add(new Visit());
        }
    }

    @Override
    String commonWord() {
        return COMMON_WORD;
    }

    @Override
    String plainAttribute() {
        return "http.version";
    }

    @Override
    String next(long millis, boolean withRareWord) {
        Visit visit = visits.get(random.nextInt(VISITORS));
        if (visit.next == visit.requests.size()) {
            begin(visit);
        }
        Request request = visit.requests.get(visit.next++);
        String url = withRareWord ? "/files/" + RARE_WORD + "/" : request.url();
        String bytes = request.bytes();
        if (random.nextInt(100) < OWN_PAGES_PERCENT) {
            url += (url.contains("?") ? "&id=" : "?id=") + skewed(10_000_000);
            bytes = Long.toString((long) Math.exp(9 + random.nextGaussian()));
        }
        String line = visit.address + " - - " + dateOf(millis) + " \"" + request.method() + " " + url + " "
                + request.protocol() + "\" " + request.status() + " " + bytes + " " + request.referer() + " "
                + visit.agent;
        withCommonWord += hasCommonWord(line) ? 1 : 0;
        withStatus200 += request.status().equals("200") ? 1 : 0;
        return !shipped
                ? line
                : Load.message(line)
                        .put("service", visit.service)
                        .put("hostname", "web-" + random.nextInt(40))
                        .put("ddtags", "env:prod,zone:z" + random.nextInt(3))
                        .toString();
    }

    private void begin(Visit visit) {
        visit.requests = clients.get(random.nextInt(clients.size()));
        visit.next = 0;
        visit.agent = clients.get(random.nextInt(clients.size())).get(0).agent();
        visit.address = random.nextInt(1, 224) + "." + random.nextInt(256) + "." + random.nextInt(256) + "."
                + random.nextInt(1, 255);
        visit.service = pick(SERVICES);
    }

    private String dateOf(long millis) {
        if (millis / 1_000 != second) {
            second = millis / 1_000;
            date = Feed.APACHE.format(Instant.ofEpochSecond(second).atOffset(ZoneOffset.UTC));
        }
        return date;
    }

    /** As a search sees it: in any case, and not as a part of a longer word. */
    private static boolean hasCommonWord(String line) {
        String word = COMMON_WORD.toLowerCase(Locale.ROOT);
        String text = " " + line.toLowerCase(Locale.ROOT) + " ";
        for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
            if (!isInWord(text.charAt(at - 1)) && !isInWord(text.charAt(at + word.length()))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isInWord(char character) {
        return Character.isLetterOrDigit(character) || character == '_';
    }
}

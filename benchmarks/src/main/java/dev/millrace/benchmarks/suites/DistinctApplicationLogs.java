package dev.millrace.benchmarks.suites;

import dev.millrace.dates.IsoDates;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * JSON logs of a shop's services, for the JSON pipeline of {@code formats.yaml}. Many requests are under way at once. Each has
 * a random trace id and writes one to six logs, each with a random span id.
 */
final class DistinctApplicationLogs extends DistinctLogs {
    private static final HexFormat HEX = HexFormat.of();
    private static final int REQUESTS = 200;
    private static final List<String> METHODS = List.of("GET", "POST", "PUT", "DELETE");
    private static final List<String> ROUTES =
            List.of("products", "cart", "orders", "search", "customers", "payments", "invoices", "returns");
    private static final List<Integer> CODES = List.of(200, 200, 200, 201, 204, 304, 400, 404, 409);
    private static final List<String> CURRENCIES = List.of("EUR", "USD", "GBP", "JPY");
    private static final List<String> FAULTS =
            List.of("java.net.SocketTimeoutException", "java.sql.SQLException", "java.lang.IllegalStateException");

    private static final class Request {
        int logsLeft;
        String traceId = "";
        String members = "";
        String route = "";
    }

    private final List<Request> requests = new ArrayList<>();

    /** That of the very first request, which a search for the newest logs reaches last. */
    String firstTraceId = "";

    long withFirstTraceId;

    DistinctApplicationLogs() {
        while (requests.size() < REQUESTS) {
            requests.add(new Request());
        }
    }

    @Override
    String commonWord() {
        return "declined";
    }

    @Override
    String plainAttribute() {
        return "thread";
    }

    @Override
    String next(long millis, boolean withRareWord) {
        Request request = requests.get(random.nextInt(REQUESTS));
        if (request.logsLeft == 0) {
            begin(request);
        }
        request.logsLeft--;
        withFirstTraceId += request.traceId.equals(firstTraceId) ? 1 : 0;
        String rest = withRareWord
                ? event("warn", "Catalog", "no picture for the product " + RARE_WORD)
                : request.logsLeft == 0 ? reply(request) : step(request);
        return "{\"time\":\"" + IsoDates.format(millis) + "\"," + request.members + ",\"span_id\":\""
                + HEX.toHexDigits(random.nextLong()) + "\",\"took\":" + (long) Math.exp(3 + random.nextGaussian()) + ","
                + rest + "}";
    }

    private void begin(Request request) {
        String service = pick(SERVICES);
        request.logsLeft = random.nextInt(1, 7);
        request.route = pick(ROUTES);
        request.traceId = HEX.toHexDigits(random.nextLong()) + HEX.toHexDigits(random.nextLong());
        request.members = "\"service\":\"" + service + "\",\"host\":\"" + service + "-" + random.nextInt(12)
                + "\",\"thread\":\"worker-" + random.nextInt(64) + "\",\"user\":\"u" + skewed(2_000_000)
                + "\",\"trace_id\":\"" + request.traceId + "\"";
        firstTraceId = firstTraceId.isEmpty() ? request.traceId : firstTraceId;
    }

    private String reply(Request request) {
        String method = pick(METHODS);
        String url = "/api/v1/" + request.route + "/" + skewed(1_000_000);
        int code = pick(CODES);
        withStatus200 += code == 200 ? 1 : 0;
        return event(code < 400 ? "info" : "warn", "RequestLog", method + " " + url + " answered with " + code)
                + ",\"http\":{\"method\":\"" + method + "\",\"url\":\"" + url + "\",\"status_code\":" + code
                + "},\"peer\":\"10." + random.nextInt(4) + "." + random.nextInt(256) + "." + random.nextInt(1, 255)
                + "\"";
    }

    private String step(Request request) {
        int kind = random.nextInt(100);
        int id = random.nextInt(100_000_000);
        if (kind < 35) {
            int rows = skewed(500);
            return event("info", "Repository", "read " + rows + " rows of " + request.route)
                    + ",\"db\":{\"instance\":\"" + request.route + "\",\"operation\":\"SELECT\",\"rows\":" + rows + "}";
        } else if (kind < 60) {
            return event("debug", "Cache", "no entry for " + request.route + ":" + skewed(1_000_000) + ", loading it");
        } else if (kind < 80) {
            return event("info", "Orders", "order " + id + " placed") + order(id);
        } else if (kind < 92) {
            return event(
                    "info", "Stock", "reserved " + (1 + skewed(9)) + " of SKU-" + skewed(50_000) + " for the basket");
        } else if (kind < 97) {
            withCommonWord++;
            return event("warn", "Payments", "payment for order " + id + " declined by the issuer") + order(id);
        }
        return event("error", "Jobs", "could not update " + request.route + " " + id) + fault(request);
    }

    private String order(int id) {
        return ",\"order\":{\"id\":" + id + ",\"items\":" + (1 + skewed(12)) + ",\"total\":" + skewed(900) + "."
                + random.nextInt(10, 100) + ",\"currency\":\"" + pick(CURRENCIES) + "\"}";
    }

    private String fault(Request request) {
        String kind = pick(FAULTS);
        StringBuilder stack = new StringBuilder(kind);
        for (int frames = random.nextInt(6, 20); frames > 0; frames--) {
            int place = skewed(60);
            stack.append("\\n\\tat com.example.shop." + request.route + ".Step" + place + ".run(Step" + place + ".java:"
                    + (20 + 7 * place) + ")");
        }
        return ",\"error\":{\"kind\":\"" + kind + "\",\"stack\":\"" + stack + "\"}";
    }

    private static String event(String level, String logger, String message) {
        return "\"level\":\"" + level + "\",\"logger\":{\"name\":\"com.example.shop." + logger + "\"},\"message\":\""
                + message + "\"";
    }
}

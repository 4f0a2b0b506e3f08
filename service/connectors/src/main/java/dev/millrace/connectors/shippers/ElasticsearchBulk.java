package dev.millrace.connectors.shippers;

import dev.millrace.connectors.http.Reply;
import dev.millrace.connectors.http.RequestHead;
import dev.millrace.grok.value.Tree;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** Elasticsearch's routes for writing documents, and the questions that its clients ask before they write. */
public final class ElasticsearchBulk implements HttpProtocol {
    /** Filebeat may refuse a server that is older than itself, and Logstash refuses one before 7. */
    public static final String USUAL_VERSION = "8.19.0";

    private static final String ONLY_LOGS = "This server only takes logs, with POST /_bulk";
    private static final String BULK = "_bulk";
    private static final Pattern BULK_PATH = Pattern.compile("(/[^/_][^/]*){0,2}/_bulk/?");
    private static final Pattern SLASH = Pattern.compile("/");
    private static final Set<String> WRITES = Set.of("POST", "PUT");
    private static final Set<String> SETUP =
            Set.of("_ilm", "_index_template", "_component_template", "_template", "_ingest", "_data_stream", "_alias");

    private final String prefix;
    private final String version;

    /**
     * @param prefix the path under which it answers everything. Outside it, it serves only bulk requests
     * @param version the one that it says it is
     */
    public ElasticsearchBulk(String prefix, String version) {
        this.prefix = prefix;
        this.version = version;
    }

    @Override
    public boolean serves(RequestHead head) {
        // rsyslog takes no path in a server's address, and checks the health before it sends again.
        return head.isUnder(prefix)
                || head.path().equals("/_cat/health")
                || (head.path().contains(BULK) && BULK_PATH.matcher(head.path()).matches());
    }

    @Override
    public @Nullable Reply probe(RequestHead head) {
        List<String> path = segments(head);
        if (WRITES.contains(head.method()) && (isBulk(path) || isDocument(head, path))) {
            return null;
        }
        String first = path.isEmpty() ? "" : path.get(0);
        if (path.size() < 2 && !first.startsWith("_") && head.isPost()) {
            return refusal(head, HttpStatus.METHOD_NOT_ALLOWED_405, ONLY_LOGS);
        }
        String answer = switch (first) {
            case "" -> """
                    {"name":"millrace","cluster_name":"millrace","cluster_uuid":"millrace","version":{"number":"%s",\
                    "build_flavor":"default"},"tagline":"You Know, for Search"}""".formatted(version);
            case "_license" -> "{\"license\":{\"uid\":\"millrace\",\"type\":\"basic\",\"status\":\"active\"}}";
            case "_xpack" -> "{\"features\":{\"ilm\":{\"available\":true,\"enabled\":true}}}";
            case "_cluster", "_cat" -> path.contains("health") ? "{\"status\":\"green\"}" : null;
            default -> SETUP.contains(first) || (path.size() == 1 && !first.startsWith("_")) ? "{}" : null;
        };
        return answer == null
                ? refusal(head, HttpStatus.NOT_FOUND_404, ONLY_LOGS)
                : ofElasticsearch(Reply.json(HttpStatus.OK_200, answer));
    }

    @Override
    public Reply decode(RequestHead head, RequestBody body, ShippedLogs logs) throws IOException {
        List<String> path = segments(head);
        if (isBulk(path)) {
            return ofElasticsearch(new BulkLines(path.size() > 1 ? path.get(0) : null, body, logs).read());
        }
        logs.from(BulkLines.shipperOf(path.get(0), logs));
        logs.add(body.whole());
        Tree created = new Tree()
                .put("_index", path.get(0))
                .put("_id", path.size() > 2 ? path.get(2) : UUID.randomUUID().toString())
                .put("_version", 1L)
                .put("result", "created");
        return ofElasticsearch(Replies.json(HttpStatus.CREATED_201, created));
    }

    /** Overload is signalled for the whole request, since several clients drop single items that fail. */
    @Override
    public Reply refusal(RequestHead head, int given, String reason) {
        if (Replies.isTemporary(given) && looksLikeRsyslog(head)) {
            return Reply.HANG_UP;
        }
        int status = Replies.retriedIfTemporary(given);
        String type = switch (status) {
            case HttpStatus.UNAUTHORIZED_401, HttpStatus.FORBIDDEN_403 -> "security_exception";
            case HttpStatus.TOO_MANY_REQUESTS_429, HttpStatus.SERVICE_UNAVAILABLE_503 ->
                "es_rejected_execution_exception";
            default -> "illegal_argument_exception";
        };
        Tree error = new Tree().put("type", type).put("reason", reason);
        return ofElasticsearch(
                Replies.json(status, new Tree().put("error", error).put("status", (long) status)));
    }

    /** rsyslog drops its batch on any reply that is an error, and keeps it only if the connection fails. */
    private static boolean looksLikeRsyslog(RequestHead head) {
        return head.header("User-Agent") == null && head.contentType().endsWith("/json; charset=utf-8");
    }

    private List<String> segments(RequestHead head) {
        String path = head.isUnder(prefix) ? head.path().substring(prefix.length()) : head.path();
        return SLASH.splitAsStream(path).filter(part -> !part.isEmpty()).toList();
    }

    private static boolean isBulk(List<String> path) {
        return !path.isEmpty() && path.size() <= 3 && path.get(path.size() - 1).equals(BULK);
    }

    /** {@code /INDEX/_doc}, {@code /INDEX/_create/ID}, or {@code /INDEX/TYPE} as older clients have it. */
    private static boolean isDocument(RequestHead head, List<String> path) {
        if (path.size() < 2 || path.size() > 3 || path.get(0).startsWith("_")) {
            return false;
        }
        String kind = path.get(1);
        return kind.equals("_doc")
                || kind.equals("_create")
                || (!kind.startsWith("_") && path.size() == 2 && head.method().equals("POST"));
    }

    /** Logstash and the official clients refuse a reply without this header. */
    private static Reply ofElasticsearch(Reply reply) {
        return reply.with("X-Elastic-Product", "Elasticsearch");
    }
}

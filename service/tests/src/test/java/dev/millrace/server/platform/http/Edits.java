package dev.millrace.server.platform.http;

import java.util.regex.Pattern;

/** Tells which routes need a version check. A new route needs one unless it only creates, or is named here. */
final class Edits {
    /** Sessions and jobs have no definition that two people could edit, and the rest store no settings. */
    private static final Pattern NOT_EDITS = Pattern.compile(String.join(
            "|",
            ".*/session(/.*)?",
            ".*/(backfills|reprocess|restores)/.*",
            "POST (/api/v2/logs|/v1/.*|/_bulk|/loki/.*|/services/.*|/firehose)",
            "POST .*/(simulate|preview|try|try-query|grok-suggestions|search|aggregate|query)",
            "POST .*/(sign_in_link|resend|replay|flows/import|lost-flex-files)"));

    private Edits() {}

    /** @param route such as {@code PUT /api/v1/org/{public_id}} */
    static boolean changesSomethingStored(String route) {
        return !route.startsWith("GET ") && !NOT_EDITS.matcher(route).matches() && !createsAnItem(route);
    }

    /** The path whose ETag the route takes. */
    static String readAt(String route) {
        return route.substring(route.indexOf(' ') + 1)
                .replaceFirst("/(rules/apply|pipelines/import|rule-versions/.*)$", "/rules")
                .replaceFirst("/pipeline-statistics/", "/pipelines/")
                .replaceFirst("/(clone|pause|resume|disabled-rules)$", "");
    }

    private static boolean createsAnItem(String route) {
        return route.startsWith("POST ")
                && ApiDocument.operations().keySet().stream()
                        .anyMatch(other -> other.startsWith(route.replace("POST ", "GET ") + "/{")
                                || other.startsWith(route.replace("POST ", "DELETE ") + "/{"));
    }
}

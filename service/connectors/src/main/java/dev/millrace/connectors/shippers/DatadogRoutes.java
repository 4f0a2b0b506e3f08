package dev.millrace.connectors.shippers;

import dev.millrace.connectors.http.RequestHead;

/** The paths of Datadog's intake, to which its instructions also point Firehose and Heroku. */
final class DatadogRoutes {
    static final String CURRENT = "/api/v2/logs";

    private DatadogRoutes() {}

    static boolean include(RequestHead head) {
        return head.isPost() && (head.path().equals(CURRENT) || head.isUnder("/v1/input"));
    }
}

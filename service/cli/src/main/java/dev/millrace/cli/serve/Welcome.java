package dev.millrace.cli.serve;

import dev.millrace.embedded.Ports;
import dev.millrace.server.identity.organizations.FirstKeys;
import dev.millrace.server.identity.users.SessionStore;
import dev.millrace.server.platform.config.ListenerSettings;
import dev.millrace.server.platform.config.Variables;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** What a person needs to know once the service is up. */
final class Welcome {
    private Welcome() {}

    static String exports(FirstKeys keys) {
        return "  export %s=%s\n  export %s=%s\n"
                .formatted(Variables.API_KEY, keys.apiKey(), Variables.APP_KEY, keys.applicationKey());
    }

    static String dev(Variables variables, FirstKeys keys, String signInToken, List<ListenerSettings> listeners) {
        String port = variables
                .get("MILLRACE_PORT")
                .map(value -> "  export MILLRACE_PORT=" + value + "\n")
                .orElse("");
        return """
                Millrace is ready at %1$s
                Sign in, once, with %1$s%5$s

                %2$s
                Keys, for another terminal%3$s:
                %4$s
                Send a log, and find it:
                  echo 'Hello, Millrace' | ./millrace send
                  curl -s %1$s/api/v2/logs/events -H "DD-API-KEY: $MILLRACE_API_KEY" -H "DD-APPLICATION-KEY: $MILLRACE_APP_KEY"

                Ctrl-C stops everything.
                """.formatted(
                "http://" + Ports.LOOPBACK + ":" + variables.port(),
                backends(variables) + listeners.stream().map(Welcome::listener).collect(Collectors.joining()),
                keys.generated() ? " (those of earlier starts still work)" : "",
                exports(keys) + port,
                SessionStore.linkPath(signInToken));
    }

    private static String listener(ListenerSettings listener) {
        return "  %-11s %s:%d\n"
                .formatted(StringUtils.capitalize(listener.protocol().label()), Ports.LOOPBACK, listener.port());
    }

    static String backends(Variables variables) {
        return "  Kafka       %s\n  OpenSearch  %s\n  Data        %s\n"
                .formatted(variables.kafka(), variables.openSearch(), variables.data());
    }
}

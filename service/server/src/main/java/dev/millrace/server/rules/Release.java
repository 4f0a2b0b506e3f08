package dev.millrace.server.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.millrace.server.platform.database.StoredJson;
import java.net.URL;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;

/**
 * A build of Millrace. All nodes agree on which of two is the newer.
 *
 * @param built an ISO 8601 time in UTC, which orders the builds of one version
 */
public record Release(String version, String built) {
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    public static final Release THIS = read();

    public boolean isNewerThan(Release other) {
        int byVersion = Arrays.compare(numbers(), other.numbers());
        return byVersion == 0 ? built.compareTo(other.built) > 0 : byVersion > 0;
    }

    private long[] numbers() {
        return NUMBER.matcher(version)
                .results()
                .mapToLong(number -> Long.parseLong(number.group()))
                .toArray();
    }

    private static Release read() {
        URL file = Resources.getResource(Release.class, "release.json");
        return StoredJson.read(Uncheck.get(() -> Resources.toString(file, UTF_8)), Release.class);
    }
}

package dev.millrace.logs.store;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.millrace.rules.query.Query;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks logs up by id in all of an organization's streams and rejects, a few thousand at a time. */
public interface LogsById {
    /**
     * Where one log is stored.
     *
     * @param index the stream that has its first document
     * @param copies the streams that have the further ones which flows have made
     * @param rejectedFrom the index that its reject was meant for: empty if none matched, and null if that is not stored
     */
    record Places(
            @Nullable String index,
            List<String> copies,
            boolean rejected,
            @Nullable String rejectedFrom) {
        public static final Places NONE = new Places(null, List.of(), false, null);

        public static Places ofDocument(String index) {
            return new Places(index, List.of(), false, null);
        }

        public static Places ofReject(@Nullable String index) {
            return new Places(null, List.of(), true, index);
        }

        @JsonIgnore
        public boolean isOnlyRejected() {
            return rejected && index == null && copies.isEmpty();
        }

        public Places plus(Places other) {
            return new Places(
                    index == null ? other.index : index,
                    Stream.concat(copies.stream(), other.copies.stream())
                            .distinct()
                            .toList(),
                    rejected || other.rejected,
                    rejected ? rejectedFrom : other.rejectedFrom);
        }
    }

    /** Those of the logs that are in an index, and match the query there. */
    Set<String> matching(List<String> ids, Query query) throws IOException;

    /** The receive times of those of the logs that are in an index or with the rejects. */
    Map<String, Long> receiveTimes(List<String> ids) throws IOException;

    /** The places of those of the logs that are stored at all. */
    Map<String, Places> places(List<String> ids) throws IOException;
}

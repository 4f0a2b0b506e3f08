package dev.millrace.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rules.event.RawLog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoiningTest {
    private static final Joining ALL = Joining.of("\\d|# ", "\\s+at |9", "# Time");

    @Test
    void otherLinesJoinOnlyALogThatBeganWithTheStart() {
        assertThat(logs(ALL, "a\nb\n1 c\nd 2\ne\n2 f")).containsExactly("a", "b", "1 c\nd 2\ne", "2 f");
    }

    @Test
    void aContinuationJoinsAnyLogAndBeatsTheStart() {
        assertThat(logs(ALL, " at x\nboom\n at y\n9 z\nnext")).containsExactly(" at x", "boom\n at y\n9 z", "next");
    }

    @Test
    void theLineAfterAnUnfinishedOneJoinsIt() {
        assertThat(logs(ALL, "# Time\n# User\nSELECT\n# User")).containsExactly("# Time\n# User\nSELECT", "# User");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r", "\r\r\n"})
    void everyLineEndGivesLineFeedsAndBlankLinesInsideAreKept(String lineEnd) {
        assertThat(logs(ALL, "\uFEFF1 é\n\nb\n\n \n2\nc\n".replace("\n", lineEnd)))
                .containsExactly("1 é\n\nb", "2\nc");
    }

    @Test
    void aLogEndsAtTheBoundOnLines() {
        assertThat(logs(ALL, "1\n" + " at x\n".repeat(Joining.MAX_LINES + 4)))
                .map(log -> log.lines().count())
                .containsExactly((long) Joining.MAX_LINES, 5L);
    }

    @Test
    void aLogEndsAtTheBoundOnSize() {
        String filler = "x".repeat(Joining.MAX_BYTES - 2);

        assertThat(logs(ALL, "1\n" + filler + "\ny")).containsExactly("1\n" + filler, "y");
    }

    @Test
    void givingUpLosesNoLine() {
        RawLog text = text("1\n" + "x\n".repeat(99));
        Joining.Found found = ALL.find(text, Duration.ofSeconds(-1));

        assertThat(found.complete()).isFalse();
        assertThat(split(found.joins(), text)).hasSizeGreaterThan(90);
        assertThat(String.join("\n", split(found.joins(), text)).lines()).hasSize(100);
    }

    private static List<String> logs(Joining joining, String content) {
        RawLog text = text(content);
        return split(
                Joins.fromBytes(joining.find(text, Duration.ofDays(1)).joins().toBytes()), text);
    }

    private static List<String> split(Joins joins, RawLog text) {
        List<String> logs = new ArrayList<>();
        joins.split(text).forEachRemaining(log -> logs.add(new String(log.bytes(), log.offset(), log.length(), UTF_8)));
        return logs;
    }

    private static RawLog text(String content) {
        byte[] padded = ("--" + content + "--").getBytes(UTF_8);
        return new RawLog(padded, 2, padded.length - 4, RawLog.Shipper.UNKNOWN, 0);
    }
}

package dev.millrace.connectors.otlp;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AnyValuesTest {
    @Test
    void aTimeIsWrittenAsAnInstantIs() {
        Random random = new Random(3);
        for (int round = 0; round < 4000; round++) {
            long unit = (long) Math.pow(1000, round % 4);
            long nanos = (random.nextLong() >>> 1 + random.nextInt(40)) / unit * unit;
            assertThat(AnyValues.time(nanos))
                    .isEqualTo(Instant.EPOCH.plusNanos(nanos).toString());
        }
        assertThat(AnyValues.time(-1)).isEqualTo("2554-07-21T23:34:33.709551615Z");
    }
}

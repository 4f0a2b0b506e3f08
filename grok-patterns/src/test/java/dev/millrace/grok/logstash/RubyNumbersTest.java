package dev.millrace.grok.logstash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.grok.value.Values;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RubyNumbersTest {
    @Test
    void readsTheNumberAtTheStartWhateverFollows() {
        Random random = new Random(3);
        List<String> tails = List.of("", "ms", " 7", "_", "e", "e+", ".", ".x", "__1");
        for (int round = 0; round < 2_000; round++) {
            BigInteger whole =
                    new BigInteger(random.nextInt(1, 90), random).multiply(BigInteger.valueOf(round % 2 * 2 - 1));
            double decimal = random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30));
            String head = " ".repeat(random.nextInt(3));
            String tail = tails.get(random.nextInt(tails.size()));
            assertThat(RubyNumbers.leadingInteger(head + whole + tail)).isEqualTo(Values.narrowed(whole));
            assertThat(RubyNumbers.leadingFloat(head + decimal + tail)).isEqualTo(decimal);
        }
    }

    @Test
    void givesZeroWithoutANumberAndNothingForAHugeOne() {
        assertThat(RubyNumbers.leadingInteger("-")).isEqualTo(0L);
        assertThat(RubyNumbers.leadingFloat("n/a")).isEqualTo(0.0);
        assertThat(RubyNumbers.leadingInteger("9".repeat(5_000))).isNull();
        assertThat(RubyNumbers.leadingFloat("1e999")).isNull();
    }
}

package dev.millrace.connectors.shippers;

import static dev.millrace.connectors.shippers.Wire.counted;
import static dev.millrace.connectors.shippers.Wire.field;
import static dev.millrace.connectors.shippers.Wire.json;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.google.common.primitives.Bytes;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Gives every decoder damaged copies of every protocol's requests, and holds it to the fuzzer's properties. */
class DecodersPropertyTest {
    private static final byte[] LOKI = field(
            1, field(1, "{a=\"b\\x41\",c=\"d\"}"), Wire.lokiEntry(1, 2, "x", field(3, field(1, "k"), field(2, "v"))));
    private static final byte[] CLOUD_WATCH = json("""
            {'messageType':'DATA_MESSAGE','logGroup':'/aws/rds/instance/a/b','logEvents':[{'message':'a'},1]}""");
    private static final String KEY = "12345678901234567890123456789abc";
    private static final List<byte[]> SAMPLES = List.of(
            json("{'index':{'_index':'a'}}\n{'a':1}\n{'update':{}}\n{'doc':{'a':1}}\n{'delete':{}}\n"),
            json("{'streams':[{'stream':{'a':'b'},'values':[['1','x',{'k':{'v':[1]}}]]}]}"),
            LOKI,
            Wire.snappy(LOKI),
            json("{'event':{'line':'a','source':'stdout','tag':1},'fields':{'message':2},'time':1}[{'event':[1]}]"),
            Wire.firehose(Wire.gzip(CLOUD_WATCH), json("a\nb")),
            CLOUD_WATCH,
            Wire.gzip(CLOUD_WATCH),
            json(counted("<1>1 - host a b - c\n") + counted("<1>d") + "12 e\n<1>f\0"),
            json(KEY + " <1>a\n" + counted(KEY + " b") + KEY + " c"),
            Bytes.concat(
                    Wire.beatsFrame('W', 1),
                    Wire.beatsEvents("{}"),
                    Wire.beatsFrame('W', 1),
                    Wire.beatsCompressed(Wire.beatsEvents("{}"))));

    @Test
    void damagedInputIsTakenOrRefused() {
        Random random = new Random(7);
        for (int round = 0; round < 1500; round++) {
            byte[] input = damaged(SAMPLES.get(round % SAMPLES.size()), random);
            DecodersFuzzer.DECODERS.forEach(decoder -> assertThatCode(() -> decoder.accept(input))
                    .as(() -> HexFormat.of().formatHex(input))
                    .doesNotThrowAnyException());
        }
    }

    private static byte[] damaged(byte[] sample, Random random) {
        byte[] bytes = sample.clone();
        for (int changes = random.nextInt(3); changes > 0; changes--) {
            bytes[random.nextInt(bytes.length)] =
                    random.nextBoolean() ? (byte) random.nextInt() : sample[random.nextInt(sample.length)];
        }
        return random.nextInt(3) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }
}

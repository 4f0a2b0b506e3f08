package dev.millrace.connectors.shippers;

import static dev.millrace.connectors.shippers.Decoding.head;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShipperKeysTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /                | dd-api-key                | abc1               | abc1
            /                | X-Amz-Firehose-Access-Key | abc1               | abc1
            /                | Authorization             | bearer abc1        | abc1
            /                | Authorization             | Splunk abc1        | abc1
            /                | Authorization             | Basic dTphYmMx     | abc1
            /                | Authorization             | Basic YWJjMTo=     | abc1
            /                | Authorization             | ApiKey dTphYmMx    | abc1
            /                | Authorization             | ApiKey abc1        | abc1
            /                | Authorization             | ApiKey my-own-key  | my-own-key
            /?dd-api-key=own | Authorization             | Basic dTphYmMx     | own
            /v1/input/own    | Authorization             | Basic dTphYmMx     | own
            /                | Authorization             | Negotiate abc1     |
            """)
    void findsTheKeyInEachPlace(String address, String header, String value, String key) {
        assertThat(ShipperKeys.find(head("POST " + address, header, value)).orElse(null))
                .isEqualTo(key);
    }
}

package dev.millrace.rules.processor;

import static dev.millrace.rules.Rules.assertMaps;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecoderProcessorTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            base64 | utf_8   | Y2Fmw6k=          | 'café'
            base64 | utf_8   | Y2Fmw6k           | 'café'
            base64 | utf_8   | Y2Fmw6            | 'caf'
            base64 | utf_8   | Y2Fmw             | 'caf'
            base64 | utf_8   | Pz8_              | '???'
            base64 | utf_8   | not base64!       | null
            base64 | utf_8   | /////w==          | null
            base16 | utf_8   | 6C7320            | 'ls '
            base16 | utf_8   | 6c732             | 'ls'
            base16 | utf_8   | 6g                | null
            base16 | integer | 0x1ff             | 511
            base16 | integer | ffffffffffffffff  | 18446744073709551615
            """)
    void decodesWhatItCan(String encoding, String representation, String input, String result) {
        assertMaps(
                "{'s': '" + input + "'}",
                "'type': 'decoder-processor', 'source': 's', 'target': 't', 'binary_to_text_encoding': '" + encoding
                        + "', 'input_representation': '" + representation + "'",
                "{'s': '" + input + "', 't': " + result + "}");
    }
}

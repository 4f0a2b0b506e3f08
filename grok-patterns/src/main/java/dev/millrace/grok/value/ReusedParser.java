package dev.millrace.grok.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/**
 * Jackson's parser, given one ASCII value after another as if they were a stream, because setting up a parser costs as
 * much as reading several members. It serves one thread, and is of no more use once it has thrown.
 */
final class ReusedParser extends UTF8StreamJsonParser {
    private static final byte[] NOTHING = {};
    private static final int MAX_KEPT_NAMES = 2_000;

    static final class Factory extends JsonFactory {
        private static final long serialVersionUID = 1L;

        Factory(JsonFactoryBuilder settings) {
            super(settings);
        }

        ReusedParser reusedParser() {
            return new ReusedParser(
                    _createContext(ContentReference.unknown(), true),
                    _parserFeatures,
                    _byteSymbolCanonicalizer.makeChild(_factoryFeatures));
        }
    }

    private ReusedParser(IOContext context, int features, ByteQuadsCanonicalizer names) {
        super(context, features, null, null, names, NOTHING, 0, 0, 0, false);
    }

    void feed(byte[] ascii, int from, int to) {
        _inputBuffer = ascii;
        _inputPtr = from;
        _inputEnd = to;
    }

    /** Whether it has seen more names than each thread should keep. */
    boolean isFull() {
        return _symbols.size() > MAX_KEPT_NAMES;
    }

    /** Lets go of the bytes, and says whether all of them were read. */
    boolean finish() {
        boolean all = _inputPtr == _inputEnd;
        feed(NOTHING, 0, 0);
        return all;
    }

    /** A string without escapes is copied whole, where Jackson would widen each character and narrow it again. */
    @Override
    public String getText() throws IOException {
        if (_tokenIncomplete) {
            int end = JsonText.nextSpecial(_inputBuffer, _inputPtr, _inputEnd);
            if (end < _inputEnd && _inputBuffer[end] == '"') {
                String text = new String(_inputBuffer, _inputPtr, end - _inputPtr, StandardCharsets.ISO_8859_1);
                _textBuffer.resetWithString(text);
                _tokenIncomplete = false;
                _inputPtr = end + 1;
                return text;
            }
        }
        return super.getText();
    }
}

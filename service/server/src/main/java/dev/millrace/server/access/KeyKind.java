package dev.millrace.server.access;

import java.security.SecureRandom;
import java.util.HexFormat;

/** The two kinds of key, with Datadog's lengths. The names are stored. */
public enum KeyKind {
    API(32),
    APPLICATION(40);

    private static final SecureRandom RANDOM = new SecureRandom();

    private final int length;

    KeyKind(int length) {
        this.length = length;
    }

    public String newKey() {
        byte[] bytes = new byte[length / 2];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}

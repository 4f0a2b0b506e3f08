package dev.millrace.server.identity.keys;

import java.util.HexFormat;
import java.util.Locale;
import org.springframework.security.crypto.keygen.KeyGenerators;

/** The two kinds of key, with Datadog's lengths. The names are stored. */
public enum KeyKind {
    API(32),
    APPLICATION(40);

    private final int length;

    KeyKind(int length) {
        this.length = length;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT) + "_key";
    }

    public String newKey() {
        return HexFormat.of().formatHex(KeyGenerators.secureRandom(length / 2).generateKey());
    }
}

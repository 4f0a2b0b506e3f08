package dev.millrace.connectors.sockets;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Finds the owner of a message of syslog or plain lines. Datadog's templates put an API key and a space before each
 * message. That key is never stored, and never takes a message to another owner than the listener's.
 */
final class KeyedMessages {
    /** The key and its space. */
    static final int PREFIX_BYTES = 33;

    private final SocketTarget target;
    private @Nullable String lastKey;
    private @Nullable String lastKeysOwner;

    /** @param start where the message begins after its key */
    record Admission(String owner, int start) {}

    KeyedMessages(SocketTarget target) {
        this.target = target;
    }

    static boolean beginsWithKey(byte[] message) {
        if (message.length < PREFIX_BYTES || message[PREFIX_BYTES - 1] != ' ') {
            return false;
        }
        for (int at = 0; at < PREFIX_BYTES - 1; at++) {
            if (!HexFormat.isHexDigit(message[at])) {
                return false;
            }
        }
        return true;
    }

    /** @param bound the owner that the listener or the connection has already */
    Admission admit(byte[] message, @Nullable String bound) throws BadInputException {
        boolean hasKey = beginsWithKey(message);
        String keysOwner = hasKey ? ownerOf(new String(message, 0, PREFIX_BYTES - 1, US_ASCII)) : null;
        if (keysOwner != null && (bound == null || bound.equals(keysOwner))) {
            return new Admission(keysOwner, PREFIX_BYTES);
        } else if (keysOwner != null) {
            throw new BadInputException(DroppedLogs.Reason.WRONG_KEY, "a message has the key of another organization");
        }
        String owner = target.owner();
        if (owner == null) {
            throw new BadInputException(DroppedLogs.Reason.WRONG_KEY, "a message does not begin with a valid API key");
        }
        // Before a syslog priority it is someone else's key, such as Datadog's. Elsewhere it may be a trace id.
        boolean isOtherKey = hasKey && message.length > PREFIX_BYTES && message[PREFIX_BYTES] == '<';
        return new Admission(owner, isOtherKey ? PREFIX_BYTES : 0);
    }

    /** Has the next key checked again, so that a connection does not outlive its key. */
    void forgetKey() {
        lastKey = null;
    }

    private @Nullable String ownerOf(String key) {
        if (!key.equals(lastKey)) {
            lastKey = key;
            lastKeysOwner = target.ownerOf(key);
        }
        return lastKeysOwner;
    }
}

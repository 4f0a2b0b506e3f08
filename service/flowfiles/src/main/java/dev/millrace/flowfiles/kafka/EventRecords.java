package dev.millrace.flowfiles.kafka;

import com.google.common.primitives.Bytes;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.EventCodec;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * The value of a record that holds events: {@code MR}, the format version, and either 0 and the {@link EventCodec
 * events}, or 1, a nonce and the events under AES-GCM.
 */
final class EventRecords implements EventFeed.Decoder {
    static final EventRecords PLAIN = new EventRecords(null);

    private static final int HEAD_BYTES = 4;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;
    private static final SecureRandom NONCES = new SecureRandom();

    private final @Nullable SecretKey key;

    private EventRecords(@Nullable SecretKey key) {
        this.key = key;
    }

    static EventRecords encryptedWith(String base64Key) {
        byte[] key;
        try {
            key = Base64.getDecoder().decode(base64Key.strip());
        } catch (IllegalArgumentException notBase64) {
            key = new byte[0];
        }
        if (key.length != 16 && key.length != 24 && key.length != 32) {
            throw new IllegalArgumentException("must be 16, 24 or 32 bytes in base64");
        }
        return new EventRecords(new SecretKeySpec(key, "AES"));
    }

    byte[] encode(List<Event> events) {
        byte[] plain = EventCodec.encode(events);
        byte[] head = {'M', 'R', EventCodec.VERSION, (byte) (key == null ? 0 : 1)};
        if (key == null) {
            return Bytes.concat(head, plain);
        }
        byte[] nonce = new byte[NONCE_BYTES];
        NONCES.nextBytes(nonce);
        byte[] value = ByteBuffer.allocate(HEAD_BYTES + NONCE_BYTES + plain.length + TAG_BYTES)
                .put(head)
                .put(nonce)
                .array();
        try {
            cipher(Cipher.ENCRYPT_MODE, value).doFinal(plain, 0, plain.length, value, HEAD_BYTES + NONCE_BYTES);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        return value;
    }

    @Override
    public List<Event> decode(ConsumerRecord<byte[], byte[]> record) {
        byte[] value = record.value();
        if (value.length < HEAD_BYTES || value[0] != 'M' || value[1] != 'R') {
            throw new IllegalArgumentException("it was not written by a Millrace flow");
        }
        if (value[2] != EventCodec.VERSION) {
            throw new IllegalArgumentException("it has the unknown format " + value[2]);
        }
        return EventCodec.decode(
                value[3] == 0 ? ByteBuffer.wrap(value).position(HEAD_BYTES) : ByteBuffer.wrap(decrypt(value)));
    }

    private byte[] decrypt(byte[] value) {
        int from = HEAD_BYTES + NONCE_BYTES;
        if (key == null) {
            throw new IllegalArgumentException("it is encrypted, and there is no encryption_key");
        }
        if (value.length < from + TAG_BYTES) {
            throw new IllegalArgumentException("it is cut short");
        }
        try {
            return cipher(Cipher.DECRYPT_MODE, value).doFinal(value, from, value.length - from);
        } catch (GeneralSecurityException e) {
            throw new IllegalArgumentException("it is damaged, or was written with another encryption_key", e);
        }
    }

    private Cipher cipher(int mode, byte[] value) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(Byte.SIZE * TAG_BYTES, value, HEAD_BYTES, NONCE_BYTES));
        cipher.updateAAD(value, 0, HEAD_BYTES);
        return cipher;
    }
}

package dev.millrace.rules.geo;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.maxmind.db.DatabaseRecord;
import com.maxmind.db.InvalidNetworkException;
import com.maxmind.db.Networks;
import com.maxmind.db.Reader;
import dev.millrace.grok.value.Tree;
import dev.millrace.grok.value.Values;
import dev.millrace.rules.query.Addresses;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks addresses up in data of the MaxMind DB format, from MaxMind or DB-IP. */
public final class MaxMindDatabase implements GeoDatabase {
    private static final Tree UNKNOWN = new Tree().freeze();
    private static final int CACHED_ADDRESSES = 10_000;
    private static final int SAMPLES = 4_096;

    private final Reader reader;
    private final boolean hasIpv6;
    private final Cache<String, Tree> recent = Caffeine.newBuilder()
            .maximumSize(CACHED_ADDRESSES)
            .executor(Runnable::run)
            .build();

    public MaxMindDatabase(Reader reader) {
        this.reader = reader;
        this.hasIpv6 = reader.getMetadata().ipVersion() == 6;
    }

    /** @throws UncheckedIOException if the data is damaged at this address */
    @Override
    public @Nullable Tree locate(Object value) {
        if (!(value instanceof String text)) {
            return invalid(shown(value));
        }
        if (text.isEmpty()) {
            return null;
        }
        Tree known = recent.getIfPresent(text);
        if (known != null) {
            return known;
        }
        byte[] address = Addresses.parse(text);
        if (address == null || hasPaddedOctet(text)) {
            return invalid(text);
        }
        try {
            Tree place = placeOf(address);
            Tree result =
                    place.isEmpty() ? UNKNOWN : place.put("ipAddress", text).freeze();
            recent.put(text, result);
            return result;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public @Nullable GeoRecord recordOf(byte[] bytes) {
        try {
            InetAddress address = InetAddress.getByAddress(bytes);
            DatabaseRecord<?> found = covers(address) ? reader.getRecord(address, Map.class) : null;
            return found != null && found.data() instanceof Map<?, ?> data
                    ? new GeoRecord(data, found.network().toString())
                    : null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Reads the first networks, and addresses spread over all of IPv4. The format has no checksum.
     *
     * @param needsPlaces false for a database of something else, such as autonomous systems
     * @throws IOException if any of that is damaged, or if none of it names a place
     */
    public void verify(boolean needsPlaces) throws IOException {
        boolean hasPlaces = false;
        try {
            Networks<?> networks = reader.networks(Map.class);
            for (int i = 0; i < SAMPLES; i++) {
                if (networks.hasNext() && networks.next().data() instanceof Map<?, ?> record) {
                    hasPlaces |= !Places.of(record).isEmpty();
                }
                hasPlaces |= !placeOf(ByteBuffer.allocate(Integer.BYTES)
                                .putInt(i * 0x9E3779B9)
                                .array())
                        .isEmpty();
            }
        } catch (InvalidNetworkException | RuntimeException e) {
            throw new IOException("its data is damaged", e);
        }
        if (needsPlaces && !hasPlaces) {
            throw new IOException("it holds no places; use a City or Country database");
        }
    }

    private Tree placeOf(byte[] bytes) throws IOException {
        InetAddress address = InetAddress.getByAddress(bytes);
        Map<?, ?> record = covers(address) ? reader.get(address, Map.class) : null;
        return record == null ? new Tree() : Places.of(record);
    }

    private boolean covers(InetAddress address) {
        return hasIpv6 || !(address instanceof Inet6Address);
    }

    /** Programs disagree on whether {@code 010} is ten or eight, and Datadog refuses it. */
    private static boolean hasPaddedOctet(String address) {
        int start = address.lastIndexOf(':') + 1;
        for (int end = address.indexOf('.'); end >= 0; end = address.indexOf('.', start)) {
            if (end - start > 1 && address.charAt(start) == '0') {
                return true;
            }
            start = end + 1;
        }
        return address.startsWith(".0", start - 1) && address.length() - start > 1;
    }

    private static Tree invalid(String text) {
        return new Tree().put("invalidAddress", text).freeze();
    }

    private static String shown(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(MaxMindDatabase::shown).collect(Collectors.joining(", ", "[", "]"));
        }
        String text = Values.text(value);
        return text != null ? text : String.valueOf(value);
    }
}

package dev.millrace.connectors.outbound;

import dev.millrace.rules.query.Addresses;
import java.math.BigInteger;
import java.net.InetAddress;

/** A CIDR block. IPv4 is mapped into IPv6, so that both spellings of an address are the same. */
record Network(BigInteger prefix, int hostBits) {
    private static final BigInteger MAPPED_IPV4 = BigInteger.valueOf(0xFFFF).shiftLeft(Integer.SIZE);

    /** @throws IllegalArgumentException unless the text is a block or an address */
    static Network parse(String text) {
        String[] parts = text.strip().split("/", 2);
        byte[] address = Addresses.parse(parts[0]);
        int width = text.contains(":") ? Addresses.BYTES * Byte.SIZE : Integer.SIZE;
        String length = parts.length == 1 ? Integer.toString(width) : parts[1];
        if (address == null || !length.matches("[0-9]{1,3}") || Integer.parseInt(length) > width) {
            throw new IllegalArgumentException("'" + text + "' is not a CIDR block such as 10.0.0.0/8");
        }
        int hostBits = width - Integer.parseInt(length);
        return new Network(new BigInteger(1, address).shiftRight(hostBits), hostBits);
    }

    static BigInteger numberOf(InetAddress address) {
        byte[] bytes = address.getAddress();
        BigInteger number = new BigInteger(1, bytes);
        return bytes.length == Integer.BYTES ? asIpv4(number) : number;
    }

    /** The IPv4 address in the last four bytes. */
    static BigInteger asIpv4(BigInteger address) {
        return MAPPED_IPV4.or(BigInteger.valueOf(Integer.toUnsignedLong(address.intValue())));
    }

    boolean contains(BigInteger address) {
        return address.shiftRight(hostBits).equals(prefix);
    }
}

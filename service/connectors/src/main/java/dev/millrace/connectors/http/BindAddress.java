package dev.millrace.connectors.http;

import java.net.InetAddress;

/** A service of the hosting process: where the servers of flows listen, instead of on all interfaces. */
public record BindAddress(InetAddress address) {
    public static final BindAddress LOOPBACK = new BindAddress(InetAddress.getLoopbackAddress());
}

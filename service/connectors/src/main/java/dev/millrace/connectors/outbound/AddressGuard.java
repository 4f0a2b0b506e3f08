package dev.millrace.connectors.outbound;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Decides where a user's settings may make the service connect. Clients use it as their resolver. */
public final class AddressGuard {
    private static final Network NAT64 = Network.parse("64:ff9b::/96");
    private static final List<Network> UNICAST = networks("0.0.0.0/0 2000::/3");
    // The special-purpose blocks, and the address at which Azure serves its virtual machines.
    private static final List<Network> SPECIAL = networks("0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8"
            + " 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15"
            + " 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3 2001::/23 2001:db8::/32 2002::/16 3fff::/20"
            + " 168.63.129.16/32");

    /** Finds a host's addresses. */
    @FunctionalInterface
    public interface Resolver {
        InetAddress[] resolve(String host) throws UnknownHostException;
    }

    private final List<Network> allowed;
    private final Resolver resolver;

    /**
     * @param allowedNetworks CIDR blocks that may be reached though they are not public, and without TLS
     * @throws IllegalArgumentException if one is malformed
     */
    public AddressGuard(List<String> allowedNetworks, Resolver resolver) {
        this.allowed = allowedNetworks.stream().map(Network::parse).toList();
        this.resolver = resolver;
    }

    static boolean isPublic(InetAddress address) {
        BigInteger number = Network.numberOf(address);
        BigInteger reached = NAT64.contains(number) ? Network.asIpv4(number) : number;
        return within(UNICAST, reached) && !within(SPECIAL, reached);
    }

    /**
     * The addresses to connect to. The caller must not resolve the name again.
     *
     * @throws RefusedAddressException if any of the host's addresses is forbidden
     */
    public InetAddress[] resolve(String host, boolean tls) throws UnknownHostException {
        InetAddress[] addresses = resolver.resolve(host);
        for (InetAddress address : addresses) {
            if (within(allowed, Network.numberOf(address))) {
                continue;
            }
            if (!isPublic(address)) {
                throw new RefusedAddressException(
                        host + " is not a public address; the operator can allow it in the setting allowedNetworks");
            }
            if (!tls) {
                throw new RefusedAddressException(needsTls(host));
            }
        }
        return addresses;
    }

    /** Why a host cannot be saved. With TLS, a name that does not resolve yet passes: each connection is checked. */
    public Optional<String> objection(String host, boolean tls) {
        try {
            resolve(host, tls);
            return Optional.empty();
        } catch (RefusedAddressException e) {
            return Optional.ofNullable(e.getMessage());
        } catch (UnknownHostException e) {
            return tls ? Optional.empty() : Optional.of(needsTls(host));
        }
    }

    private static String needsTls(String host) {
        return host + " must be reached over TLS (HTTPS), since it is outside the operator's allowedNetworks";
    }

    private static boolean within(List<Network> networks, BigInteger address) {
        return networks.stream().anyMatch(network -> network.contains(address));
    }

    private static List<Network> networks(String blocks) {
        return Arrays.stream(blocks.split(" ")).map(Network::parse).toList();
    }
}

package dev.millrace.connectors.outbound;

import java.net.UnknownHostException;

/** The {@link AddressGuard} forbids a connection. To a client it looks like a name that does not resolve. */
public final class RefusedAddressException extends UnknownHostException {
    private static final long serialVersionUID = 1L;

    RefusedAddressException(String message) {
        super(message);
    }
}

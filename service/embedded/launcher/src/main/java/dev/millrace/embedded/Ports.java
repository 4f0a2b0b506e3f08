package dev.millrace.embedded;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Ports on the loopback address. */
public final class Ports {
    public static final String LOOPBACK = "127.0.0.1";

    // Below the ephemeral range, so that no outgoing connection takes a port while its server restarts.
    private static final int FIRST_PICKED = 20_000;
    private static final int LAST_PICKED = 32_000;

    /** Two test JVMs that run at once pick from different halves, since neither knows what the other has picked. */
    private static final int OFFSET = Integer.getInteger("millrace.fork", 0) % 2 * 2;

    private static final Set<Integer> PICKED = ConcurrentHashMap.newKeySet();

    private Ports() {}

    /** The address of an HTTP server on this machine. */
    public static URI http(int port) {
        return URI.create("http://" + LOOPBACK + ":" + port);
    }

    /** Fails with a message that names the port, what wanted it and the variable that moves it. */
    public static void requireFree(int port, String purpose, String variable) throws IOException {
        if (!isFree(port)) {
            throw new IOException("Port " + port + " (" + purpose + ") is taken. Stop what listens there, or set "
                    + variable + " to use another.");
        }
    }

    /** A free port whose successor is free too. None is given twice, since its server may not be listening just now. */
    public static int pickPair() {
        while (true) {
            int port = ThreadLocalRandom.current().nextInt(FIRST_PICKED / 4, LAST_PICKED / 4) * 4 + OFFSET;
            if (isFree(port) && isFree(port + 1) && PICKED.add(port)) {
                return port;
            }
        }
    }

    static boolean isListening(int port) {
        try (Socket socket = new Socket(LOOPBACK, port)) {
            return socket.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(LOOPBACK, port));
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}

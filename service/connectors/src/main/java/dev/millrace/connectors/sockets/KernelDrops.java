package dev.millrace.connectors.sockets;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads how many datagrams Linux has dropped because a socket's buffer was full. Other systems do not tell. */
final class KernelDrops {
    private static final List<Path> TABLES = List.of(Path.of("/proc/net/udp"), Path.of("/proc/net/udp6"));

    private KernelDrops() {}

    /** The second column is the local address, with its port in hexadecimal digits. The last has the drops. */
    static long onPort(int port) {
        String ending = ":%04X".formatted(port);
        long drops = 0;
        for (Path table : TABLES) {
            try (Stream<String> rows = Files.lines(table)) {
                drops += rows.map(row -> row.strip().split("\\s+", -1))
                        .filter(columns -> columns[1].endsWith(ending))
                        .mapToLong(columns -> Long.parseLong(columns[columns.length - 1]))
                        .sum();
            } catch (IOException noSuchTable) {
                continue;
            }
        }
        return drops;
    }
}

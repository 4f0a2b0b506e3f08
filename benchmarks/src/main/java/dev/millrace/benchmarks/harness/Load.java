package dev.millrace.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sends requests as fast as a server takes them. */
public final class Load {
    /** Sends the request of that number. */
    @FunctionalInterface
    public interface Request {
        void send(int number) throws Exception;
    }

    private Load() {}

    public static void send(int requests, int connections, Request request) throws Exception {
        ExecutorService senders = Executors.newFixedThreadPool(connections);
        try {
            List<Future<Integer>> sent = IntStream.range(0, requests)
                    .mapToObj(number -> senders.submit(() -> {
                        request.send(number);
                        return number;
                    }))
                    .toList();
            for (Future<Integer> one : sent) {
                one.get();
            }
        } finally {
            senders.shutdownNow();
        }
    }

    /** Request bodies of {@code size} logs each, which between them hold every line, starting over where need be. */
    public static List<byte[]> bodies(List<String> lines, int size, Function<Stream<String>, String> join) {
        return IntStream.range(0, (lines.size() + size - 1) / size)
                .mapToObj(body ->
                        IntStream.range(body * size, (body + 1) * size).mapToObj(i -> lines.get(i % lines.size())))
                .map(join.andThen(body -> body.getBytes(UTF_8)))
                .toList();
    }

    /** A line of text as a JSON log. */
    public static ObjectNode message(String line) {
        return JsonNodeFactory.instance.objectNode().put("message", line);
    }
}

package dev.millrace.benchmarks.workloads;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.benchmarks.harness.Workload;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A workload that only computes: results become JSON for the comparison, and not while they are timed. */
abstract class PerLine implements Workload {
    final List<String> lines;

    /** Read by nobody, but it keeps the compiler from leaving the work out. */
    @Nullable
    Object last;

    PerLine(String input) throws IOException {
        this(Files.readAllLines(Path.of(input)));
    }

    PerLine(List<String> lines) {
        this.lines = lines;
    }

    abstract Object resultOf(int line);

    @Override
    public int pass() {
        for (int line = 0; line < lines.size(); line++) {
            last = resultOf(line);
        }
        return lines.size();
    }

    @Override
    public int write(OutputStream out) throws IOException {
        ObjectMapper json = new ObjectMapper();
        for (int line = 0; line < lines.size(); line++) {
            out.write(json.writeValueAsBytes(Map.of("result", resultOf(line))));
            out.write('\n');
        }
        return lines.size();
    }
}

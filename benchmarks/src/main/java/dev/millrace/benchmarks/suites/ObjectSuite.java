package dev.millrace.benchmarks.suites;

import dev.millrace.benchmarks.harness.Bench;
import dev.millrace.benchmarks.harness.Cpu;
import dev.millrace.benchmarks.harness.RunningFlow;
import dev.millrace.benchmarks.harness.Suite;
import dev.millrace.benchmarks.harness.Table;
import dev.millrace.embedded.EmbeddedAws;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.zip.GZIPOutputStream;

/** The access-log work on one large gzipped object in S3, beside {@code run} on the same file. */
public final class ObjectSuite implements Suite {
    @Override
    public void run(Bench bench) throws Exception {
        try (EmbeddedAws aws = new EmbeddedAws(Files.createDirectory(bench.scratch("aws")));
                Bucket bucket = new Bucket(aws)) {
            Path object = bucket.file("large.gz");
            long copies = (long) bench.amount(5000, 200) * 1_000_000 / Files.size(bench.log());
            write(bench.log(), copies, object);
            long logs = copies * bench.lines().size();
            String pipeline = Format.ACCESS.ourFile(bench).toString();
            double run = logs
                    / Cpu.of(bench.millrace("run", "--threads", "1", "--pipeline", pipeline, object.toString()))
                            .cpuSeconds();

            bucket.announce("large.gz");
            String source = bucket.source("codec: newline, compression: gzip");
            String flows = "main: {source: {%s}, processor: %s, sink: [stdout: ]}"
                    .formatted(source, FlowFileSuite.processors());
            try (RunningFlow flow = new RunningFlow(bench, flows, EmbeddedAws.ENVIRONMENT)) {
                Bench.await("the object", Duration.ofMillis(500), () -> flow.count("main_stdout_recordsOut") >= logs);
                double rate = logs / Cpu.seconds(flow.process());
                Bench.check(flow.count("main_stdout_recordsOut") == logs, "The flow wrote some logs twice");
                Table table = new Table(
                        Table.rounded(copies * Files.size(bench.log()) / 1e9) + " GB, gzipped to "
                                + Table.rounded(Files.size(object) / 1e6) + " MB",
                        "Logs per CPU-second",
                        "Of `run`",
                        "Peak resident, MB",
                        "Target");
                table.row("`run --pipeline` on the file", run, "", "", "");
                table.row(
                        "`flows run` from S3",
                        rate,
                        rate / run,
                        Cpu.peakMegabytes(flow.process()).orElse(0.0),
                        Table.atLeast(rate / run, FlowFileSuite.TARGET));
            }
        }
    }

    /** Gzip members may follow each other, so the log is compressed only once. */
    private static void write(Path log, long copies, Path object) throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(member)) {
            Files.copy(log, gzip);
        }
        try (OutputStream out = Files.newOutputStream(object)) {
            for (long copy = 0; copy < copies; copy++) {
                member.writeTo(out);
            }
        }
    }
}

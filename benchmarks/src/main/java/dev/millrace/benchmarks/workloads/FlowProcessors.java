package dev.millrace.benchmarks.workloads;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.millrace.benchmarks.harness.Workload;
import dev.millrace.grok.value.JsonReader;
import dev.millrace.grok.value.JsonWriter;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lines, read as JSON or as a message, through a flow's processors and out as JSON. */
public final class FlowProcessors implements Workload {
    private final List<String> lines;
    private final GivenFlow flow;
    private volatile OutputStream output = OutputStream.nullOutputStream();

    public FlowProcessors(String input, String processors) throws IOException, InterruptedException {
        lines = Files.readAllLines(Path.of(input));
        flow = new GivenFlow(processors, batch -> () -> print(batch.items()));
    }

    @Override
    public int write(OutputStream out) throws IOException {
        output = out;
        List<Event> events = new ArrayList<>();
        for (String line : lines) {
            Tree json = JsonReader.readObject(line);
            Event event = new Event(0, json == null ? new Tree().put("message", line) : json);
            event.setReceivedLength(line.length());
            events.add(event);
        }
        flow.send(events).join();
        output = OutputStream.nullOutputStream();
        return lines.size();
    }

    @Override
    public void end() throws InterruptedException {
        flow.flows.close();
    }

    private void print(List<Event> events) throws IOException {
        try (JsonGenerator out = JsonWriter.generator(output).disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)) {
            for (Event event : events) {
                JsonWriter.write(event.attributes(), out);
                out.writeRaw('\n');
            }
        }
    }
}

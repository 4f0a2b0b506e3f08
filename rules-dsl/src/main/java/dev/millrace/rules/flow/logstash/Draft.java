package dev.millrace.rules.flow.logstash;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.definition.Problem;
import dev.millrace.rules.file.LocatedDocument;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The flow as it is put together, with the line that each part comes from, and the faults so far. */
final class Draft {
    /** Which branch of a conditional an event takes, as a number in its metadata. */
    record Choice(String key, List<String> conditions, int processor, int firstUse) {
        String guard(int branch) {
            return "getMetadata(\"" + key + "\") == " + (branch + 1);
        }
    }

    private record Remark(int line, String message) {}

    private record Use(ObjectNode options, String key) {}

    final Fields fields = new Fields();

    /** Whether conditions look at the tags, so that failures must leave theirs. */
    final boolean readsTags;

    /** Whether Data Prepper would take the file too. It then keeps the results that it had there. */
    final boolean asInDataPrepper;

    private final String file;
    private final ObjectNode flow = JsonNodeFactory.instance.objectNode();
    private final ObjectNode source = flow.putObject("source");
    private final ArrayNode processors = flow.putArray("processor");
    private final ArrayNode routes = flow.arrayNode();
    private final ArrayNode sinks = flow.arrayNode();
    private final Map<String, String> routesByGuard = new HashMap<>();
    private final Map<JsonNode, Map<String, Integer>> lines = new IdentityHashMap<>();
    private final List<Use> uses = new ArrayList<>();
    private final List<Remark> faults = new ArrayList<>();
    private final List<Remark> notes = new ArrayList<>();
    private int names;

    Draft(String file, boolean readsTags, boolean asInDataPrepper) {
        this.asInDataPrepper = asInDataPrepper;
        this.file = file;
        this.readsTags = readsTags;
    }

    void fault(int line, String message) {
        faults.add(new Remark(line, message));
    }

    void note(int line, String message) {
        notes.add(new Remark(line, message));
    }

    /** Whether a write acts on a field that is there already, as it always does in Logstash. */
    boolean meetsExisting(String field, int line) {
        if (!asInDataPrepper || fields.isKnown(field)) {
            return true;
        }
        note(line, "as in Data Prepper, a field that the event has already stays as it is; 'replace' overwrites one");
        return false;
    }

    void locate(JsonNode holder, String key, int line) {
        lines.computeIfAbsent(holder, first -> new HashMap<>()).put(key, line);
    }

    String newName(String stem) {
        return stem + "-" + ++names;
    }

    ObjectNode source(String name, int line) {
        locate(source, name, line);
        return source.putObject(name);
    }

    ObjectNode processor(String name, int line) {
        return plugin(processors, name, line);
    }

    ObjectNode sink(String name, int line, String guard) {
        ObjectNode sink = plugin(sinks, name, line);
        if (!guard.isEmpty()) {
            sink.putArray("routes").add(routesByGuard.computeIfAbsent(guard, first -> route(guard, line)));
        }
        return sink;
    }

    /** Sets an option such as {@code grok_when}, unless there is no condition. */
    ObjectNode when(ObjectNode options, String key, String condition) {
        if (!condition.isEmpty()) {
            uses.add(new Use(options.put(key, condition), key));
        }
        return options;
    }

    /** The first condition that holds writes its number, which the later ones do not replace. */
    Choice choose(int line, List<String> conditions) {
        String key = newName("branch");
        ArrayNode entries = processor("add_entries", line).putArray("entries");
        for (int i = 0; i < conditions.size(); i++) {
            when(entries.addObject().put("metadata_key", key).put("value", i + 1), "add_when", conditions.get(i));
        }
        return new Choice(key, conditions, processors.size() - 1, uses.size());
    }

    /** A lone condition that only one step asks for can stand in that step. */
    void simplify(Choice choice) {
        List<Use> asking = uses.subList(choice.firstUse, uses.size());
        if (choice.conditions.size() == 1 && asking.size() == 1) {
            Use use = asking.get(0);
            if (use.options.path(use.key).asText().equals(choice.guard(0))) {
                use.options.put(use.key, choice.conditions.get(0));
                processors.remove(choice.processor);
            }
        }
    }

    LogstashConverter.Converted finish(String name) {
        if (!faults.isEmpty()) {
            throw new InvalidDefinitionException(problems(faults));
        }
        if (fields.needsTimestamp()) {
            ObjectNode date = processors.insertObject(0).putObject("date");
            date.put("from_time_received", true).put("date_when", "/@timestamp == null");
        }
        if (fields.usesMetadata()) {
            sinks.forEach(sink -> sink.forEach(
                    options -> options.withArrayProperty("exclude_keys").add(Fields.METADATA)));
        }
        if (!routes.isEmpty()) {
            flow.set("route", routes);
        }
        flow.set("sink", sinks);
        Map<String, Integer> places = new HashMap<>();
        collectLines(flow, name, places);
        return new LogstashConverter.Converted(
                new LocatedDocument(file, flow.objectNode().set(name, flow), places), problems(notes));
    }

    private String route(String guard, int line) {
        String name = "route-" + (routes.size() + 1);
        locate(when(routes.addObject(), name, guard), name, line);
        return name;
    }

    private ObjectNode plugin(ArrayNode list, String name, int line) {
        ObjectNode holder = list.addObject();
        locate(holder, name, line);
        return holder.putObject(name);
    }

    private void collectLines(JsonNode node, String place, Map<String, Integer> places) {
        lines.getOrDefault(node, Map.of()).forEach((key, line) -> {
            places.put(place + "." + key, line);
            places.putIfAbsent(place, line);
        });
        node.forEachEntry((key, member) -> collectLines(member, place + "." + key, places));
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            collectLines(node.get(i), place + "[" + i + "]", places);
        }
    }

    private List<Problem> problems(List<Remark> remarks) {
        return remarks.stream()
                .distinct()
                .sorted(Comparator.comparingInt(Remark::line))
                .map(remark -> new Problem(file + " line " + remark.line, remark.message))
                .toList();
    }
}

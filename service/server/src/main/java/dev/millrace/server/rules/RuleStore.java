package dev.millrace.server.rules;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.server.platform.database.StoredJson;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.generic.GenericType;
import org.jspecify.annotations.Nullable;

/** The versions of each organization's rules. Version 0, with which an organization starts, is empty and has no row. */
public record RuleStore(Jdbi database) {
    private static final int FORMAT = 1;

    /** A rule document and its number. */
    public record Version(long number, RuleDocument document) {}

    /** The next document, and what to say of it in the history. */
    public record Change(RuleDocument document, String summary) {}

    /** Who made a version, when and why. */
    public record Note(
            long version,
            String author,
            @JsonProperty("created_at") Instant createdAt,
            String summary) {}

    private record Manifest(List<Entry> pipelines, Map<String, JsonNode> settings) {}

    private record Entry(
            String id,
            String sha256,
            @JsonProperty("disabled_rules") Set<String> disabledRules,
            @Nullable LibraryOrigin origin) {}

    public record NoteRow(long version, String author, long createdAt, String summary) {}

    public record DocumentRow(int format, String document) {}

    /** The latest version number of every organization. */
    public Map<String, Long> latestNumbers() {
        return database.withHandle(handle -> handle.createQuery("SELECT id, rules_version FROM organizations")
                .setMapKeyColumn("id")
                .setMapValueColumn("rules_version")
                .collectInto(new GenericType<Map<String, Long>>() {}));
    }

    /** @param known an earlier version, whose definitions need not be read again */
    public Version latest(String organization, Version known) {
        return database.withHandle(handle -> load(handle, organization, latestNumber(handle, organization, ""), known));
    }

    /** @param known any version, whose definitions need not be read again */
    public RuleDocument document(String organization, long number, Version known) {
        return database.withHandle(handle -> load(handle, organization, number, known))
                .document();
    }

    /** The versions below a number, newest first. */
    public List<Note> notesBefore(String organization, long number, int limit) {
        return database.withHandle(handle -> handle.select(
                        "SELECT version, author, created_at, summary FROM rule_versions WHERE organization_id = ? AND version < ?"
                                + " ORDER BY organization_id DESC, version DESC LIMIT ?",
                        organization,
                        number,
                        limit)
                .mapTo(NoteRow.class)
                .map(row -> new Note(row.version(), row.author(), Instant.ofEpochMilli(row.createdAt()), row.summary()))
                .list());
    }

    /** Of a version that exists. */
    public Note note(String organization, long number) {
        if (number > 0) {
            return notesBefore(organization, number + 1, 1).get(0);
        }
        long created = database.withHandle(
                handle -> handle.select("SELECT created_at FROM organizations WHERE id = ?", organization)
                        .mapTo(Long.class)
                        .one());
        return new Note(0, RuleBook.SERVICE, Instant.ofEpochMilli(created), "Created the organization");
    }

    /** Applies an edit to the latest version, with other editors kept waiting. An empty result saves nothing. */
    public Version change(String organization, String author, Version known, Function<Version, Optional<Change>> edit) {
        return database.inTransaction(handle -> {
            Version latest = load(handle, organization, latestNumber(handle, organization, " FOR UPDATE"), known);
            return edit.apply(latest)
                    .map(change -> save(handle, organization, author, latest, change))
                    .orElse(latest);
        });
    }

    private static long latestNumber(Handle handle, String organization, String locking) {
        return handle.select("SELECT rules_version FROM organizations WHERE id = ?" + locking, organization)
                .mapTo(Long.class)
                .one();
    }

    private static Version load(Handle handle, String organization, long number, Version known) {
        if (number == known.number()) {
            return known;
        }
        Manifest manifest = handle.select(
                        "SELECT format, document FROM rule_versions WHERE organization_id = ? AND version = ?",
                        organization,
                        number)
                .mapTo(DocumentRow.class)
                .map(row -> manifest(row.format(), row.document()))
                .findOne()
                .orElse(new Manifest(List.of(), Map.of()));
        Map<String, ObjectNode> definitions = definitionsOf(known);
        List<StoredPipeline> pipelines = new ArrayList<>();
        for (Entry entry : manifest.pipelines()) {
            ObjectNode definition = definitions.computeIfAbsent(
                    entry.sha256(),
                    sha256 -> definition(handle, organization, sha256).orElseThrow());
            pipelines.add(
                    new StoredPipeline(entry.id(), definition, entry.sha256(), entry.disabledRules(), entry.origin()));
        }
        return new Version(number, new RuleDocument(pipelines, manifest.settings()));
    }

    private static Manifest manifest(int format, String json) {
        if (format != FORMAT) {
            throw new IllegalStateException("The rules were saved by a newer Millrace; upgrade this node");
        }
        return StoredJson.read(json, Manifest.class);
    }

    private static Optional<ObjectNode> definition(Handle handle, String organization, String sha256) {
        return handle.select(
                        "SELECT definition FROM pipeline_definitions WHERE organization_id = ? AND sha256 = ?",
                        organization,
                        sha256)
                .mapTo(String.class)
                .findOne()
                .map(json -> StoredJson.read(json, ObjectNode.class));
    }

    private static Version save(Handle handle, String organization, String author, Version latest, Change change) {
        Set<String> stored = definitionsOf(latest).keySet();
        List<Entry> entries = new ArrayList<>();
        for (StoredPipeline pipeline : change.document().pipelines()) {
            entries.add(new Entry(pipeline.id(), pipeline.sha256(), pipeline.disabledRules(), pipeline.origin()));
            if (!stored.contains(pipeline.sha256())
                    && definition(handle, organization, pipeline.sha256()).isEmpty()) {
                handle.execute(
                        "INSERT INTO pipeline_definitions (organization_id, sha256, definition) VALUES (?, ?, ?)",
                        organization,
                        pipeline.sha256(),
                        StoredJson.write(pipeline.definition()));
            }
        }
        long number = latest.number() + 1;
        handle.execute(
                "INSERT INTO rule_versions (organization_id, version, format, document, author, summary, created_at)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?)",
                organization,
                number,
                FORMAT,
                StoredJson.write(new Manifest(entries, change.document().settings())),
                author,
                change.summary().replace('\0', ' '),
                System.currentTimeMillis());
        handle.execute("UPDATE organizations SET rules_version = ? WHERE id = ?", number, organization);
        return new Version(number, change.document());
    }

    private static Map<String, ObjectNode> definitionsOf(Version version) {
        Map<String, ObjectNode> definitions = new HashMap<>();
        version.document().pipelines().forEach(pipeline -> definitions.put(pipeline.sha256(), pipeline.definition()));
        return definitions;
    }
}

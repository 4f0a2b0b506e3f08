package dev.millrace.server.routing.archives;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.compression.Compression;
import dev.millrace.rules.definition.Definition;
import dev.millrace.rules.definition.FilterContext;
import dev.millrace.rules.definition.InvalidDefinitionException;
import dev.millrace.rules.definition.Problem;
import dev.millrace.rules.event.Condition;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.processor.FilterQueries;
import dev.millrace.server.identity.access.Permission;
import dev.millrace.server.rules.SecretMembers;
import dev.millrace.server.rules.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An organization's archives, in the order in which a log is offered to them. */
public record Archives(List<Archive> all, @JsonValue JsonNode definition) {
    static final String LIST = "archives";
    static final String READERS = "readers";

    private static final int MAX_ARCHIVES = 10;
    private static final int MAX_READERS = 100;
    private static final int MAX_TAGS = 20;
    private static final int MAX_TEXT_LENGTH = 200;
    private static final long MAX_SCAN_GB = 1_000_000_000;

    /**
     * @param restoreTags added to each log that is restored
     * @param readers the ids of the roles that may restore from it; empty if any may
     */
    public record Archive(
            String id,
            String name,
            Condition filter,
            boolean includesTags,
            Compression compression,
            List<String> restoreTags,
            @Nullable Long maxScanGb,
            Set<String> readers,
            ArchiveBucket bucket) {}

    static Setting<Archives> setting(Buckets buckets) {
        // A setting is looked up by its name, so this finds the stored value of the full setting below.
        Setting<Archives> plain = Setting.withFilters(LIST, (json, filters) -> read(json, filters, buckets));
        return plain.readWith(Permission.LOGS_READ_ARCHIVES)
                .guardedBy((caller, before, after) -> caller.mayCopyAllLogsWith(Permission.LOGS_WRITE_ARCHIVES))
                .withSecrets(new SecretMembers(ArchiveBucket.KEY, Set.of(ArchiveBucket.SECRET), Map.of()))
                .checkedBy((next, rules) -> next.checkChangesFrom(rules.get(plain), buckets));
    }

    public Optional<Archive> withId(String id) {
        return all.stream().filter(archive -> archive.id().equals(id)).findFirst();
    }

    /** The first archive whose query matches. */
    @Nullable
    Archive route(Event event) {
        for (Archive archive : all) {
            if (archive.filter().test(event)) {
                return archive;
            }
        }
        return null;
    }

    private static Archives read(JsonNode json, FilterContext filters, Buckets buckets) {
        Definition given = Definition.of(json, filters).refuseUnknownKeys();
        List<Definition> entries = given.objectsOrEmpty(LIST);
        if (entries.size() > MAX_ARCHIVES) {
            throw new InvalidDefinitionException(LIST, "an organization can have at most " + MAX_ARCHIVES);
        }
        Map<String, Condition> filtersById = new HashMap<>();
        for (Definition entry : entries) {
            String id = entry.text("id");
            if (!id.matches("[a-z0-9][a-z0-9-]{0,27}") || filtersById.containsKey(id)) {
                entry.problem("id", "must be unique, with up to 28 lower-case letters, digits and '-'");
            }
            filtersById.put(
                    id, FilterQueries.parse(entry.text("query"), entry, "query").toCondition());
            check(entry);
        }
        JsonNode definition = given.finish();

        List<Archive> all = new ArrayList<>();
        for (JsonNode entry : definition.path(LIST)) {
            String id = entry.path("id").asText();
            ArchiveBucket bucket = new ArchiveBucket(id, entry.path(ArchiveBucket.KEY));
            buckets.seal(bucket);
            JsonNode maxScan = entry.path("rehydration_max_scan_size_in_gb");
            all.add(new Archive(
                    id,
                    entry.path("name").asText(),
                    Objects.requireNonNull(filtersById.get(id)),
                    entry.path("include_tags").asBoolean(),
                    Compression.valueOf(entry.path("compression_method").asText()),
                    texts(entry.path("rehydration_tags")),
                    maxScan.isNumber() ? maxScan.asLong() : null,
                    Set.copyOf(texts(entry.path(READERS))),
                    bucket));
        }
        return new Archives(all, definition);
    }

    private static void check(Definition entry) {
        if (entry.nonBlankText("name").length() > MAX_TEXT_LENGTH) {
            entry.problem("name", "can have at most " + MAX_TEXT_LENGTH + " characters");
        }
        entry.ignore("state");
        entry.flag("include_tags", false);
        entry.choice("compression_method", List.of("GZIP", "ZSTD"), "GZIP");
        shortTexts(entry, "rehydration_tags", MAX_TAGS);
        shortTexts(entry, READERS, MAX_READERS);
        if (entry.has("rehydration_max_scan_size_in_gb")) {
            entry.integer("rehydration_max_scan_size_in_gb", 0, 0, MAX_SCAN_GB);
        }
        for (String key : List.of("partitioning_attributes", "lookup_attributes")) {
            if (entry.has(key) && !entry.texts(key, List.of()).isEmpty()) {
                entry.problem(key, "is not supported; files are laid out by day and hour alone");
            }
        }
        BucketReader.read(entry.object(ArchiveBucket.KEY));
    }

    private static void shortTexts(Definition entry, String key, int most) {
        List<String> texts = entry.texts(key, List.of());
        if (texts.size() > most || texts.stream().anyMatch(text -> text.isBlank() || text.length() > MAX_TEXT_LENGTH)) {
            entry.problem(
                    key, "can have at most " + most + " entries, each of 1 to " + MAX_TEXT_LENGTH + " characters");
        }
    }

    static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }

    private void checkChangesFrom(Archives before, Buckets buckets) {
        List<Problem> problems = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            ArchiveBucket bucket = all.get(i).bucket();
            String place = LIST + "[" + i + "]." + ArchiveBucket.KEY;
            if (before.withId(bucket.archive())
                    .filter(old -> old.bucket().equals(bucket))
                    .isEmpty()) {
                buckets.objection(bucket).ifPresent(fault -> problems.add(new Problem(place, fault)));
            }
        }
        if (!problems.isEmpty()) {
            throw new InvalidDefinitionException(problems);
        }
    }
}

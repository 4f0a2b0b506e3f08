package dev.millrace.server.identity.audit;

import dev.millrace.server.identity.access.Caller;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.generic.GenericType;
import org.jdbi.v3.core.mapper.reflect.ColumnName;

/** Who changed keys, users, roles and organizations, and who signed in. Versions of the rules are read in between. */
public record AuditTrail(Jdbi database) {
    private static final String PAGE = """
            SELECT * FROM (
                SELECT created_at, id, author, action, target, summary
                FROM audit_events WHERE organization_id = :organization
                UNION ALL
                SELECT created_at, 'rules-' || LPAD(CAST(version AS VARCHAR), 12, '0'), author, 'rules.changed',
                    CAST(version AS VARCHAR), summary
                FROM rule_versions WHERE organization_id = :organization
            ) AS trail
            WHERE (created_at < :time OR (created_at = :time AND id < :id)) AND action LIKE :action
            ORDER BY created_at DESC, id DESC LIMIT :limit""";

    /** @param target the id of what was changed, or the number of a version of the rules */
    public record Entry(
            @ColumnName("created_at") long time,
            String id,
            String author,
            String action,
            String target,
            String summary) {}

    /**
     * Runs checks, writes and their {@link #record} as one transaction. An organization's changes take turns on all
     * nodes, so what a check has read still holds at the commit.
     */
    public <T> T change(String organization, Supplier<T> change) {
        return database.inTransaction(handle -> {
            handle.execute("UPDATE organizations SET access_version = access_version + 1 WHERE id = ?", organization);
            return change.get();
        });
    }

    /** For each organization, a number that grows with every {@link #change}. */
    public Map<String, Long> versions() {
        return database.withHandle(handle -> handle.createQuery("SELECT id, access_version FROM organizations")
                .setMapKeyColumn("id")
                .setMapValueColumn("access_version")
                .collectInto(new GenericType<Map<String, Long>>() {}));
    }

    public void run(String organization, Runnable change) {
        change(organization, () -> {
            change.run();
            return true;
        });
    }

    public void record(Caller caller, String action, String target, String summary) {
        record(caller.organization(), caller.name(), action, target, summary);
    }

    public void record(String organization, String author, String action, String target, String summary) {
        database.useHandle(handle -> handle.execute(
                "INSERT INTO audit_events (organization_id, created_at, id, author, action, target, summary)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?)",
                organization,
                System.currentTimeMillis(),
                UUID.randomUUID().toString(),
                author,
                action,
                target,
                summary));
    }

    /** The entries before the given time and id whose action starts as given, newest first. */
    public List<Entry> page(String organization, String actionPrefix, long time, String id, int limit) {
        return database.withHandle(handle -> handle.createQuery(PAGE)
                .bind("organization", organization)
                .bind("action", actionPrefix + "%")
                .bind("time", time)
                .bind("id", id)
                .bind("limit", limit)
                .mapTo(Entry.class)
                .list());
    }
}

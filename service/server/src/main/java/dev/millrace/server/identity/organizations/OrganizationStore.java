package dev.millrace.server.identity.organizations;

import dev.millrace.server.platform.http.ApiException;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** The organizations of this installation. */
public record OrganizationStore(Jdbi database) {
    // An id is part of topic and index names, so it has only characters that both allow.
    private static final String ID_ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789";
    private static final int ID_LENGTH = 12;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** The id of the operator's organization, once it exists. */
    public Optional<String> operator() {
        return select("WHERE is_operator").stream().map(Organization::id).findFirst();
    }

    public List<Organization> all() {
        return select("ORDER BY created_at, id");
    }

    public Organization existing(String id) {
        return select("WHERE id = ?", id).stream()
                .findFirst()
                .orElseThrow(() -> ApiException.notFound("No such organization"));
    }

    /** Returns the id of a new organization that has no roles, users or keys. See {@link OrganizationSetup}. */
    public String create(String name) {
        return insert(name, null);
    }

    /** Fails as a duplicate if another node was first. */
    String createOperator() {
        return insert("Millrace", true);
    }

    Map<String, IntakeRate> intakeRates() {
        return select("WHERE intake_bytes_per_second IS NOT NULL").stream()
                .collect(Collectors.toMap(
                        Organization::id, organization -> Objects.requireNonNull(organization.intakeRate())));
    }

    public void rename(String id, String name) {
        database.useHandle(handle -> handle.execute("UPDATE organizations SET name = ? WHERE id = ?", name, id));
    }

    public void setIntakeRate(String id, Optional<IntakeRate> rate) {
        database.useHandle(handle -> handle.createUpdate(
                        "UPDATE organizations SET intake_bytes_per_second = :rate, intake_burst_bytes = :burst WHERE id = :id")
                .bind("rate", rate.map(IntakeRate::bytesPerSecond).orElse(null))
                .bind("burst", rate.map(IntakeRate::burstBytes).orElse(null))
                .bind("id", id)
                .execute());
    }

    Optional<String> founder(String id) {
        return database.withHandle(handle -> handle.select("SELECT founder_id FROM organizations WHERE id = ?", id)
                .mapTo(String.class)
                .findOne());
    }

    void setFounder(String id, String user) {
        database.useHandle(handle -> handle.execute("UPDATE organizations SET founder_id = ? WHERE id = ?", user, id));
    }

    private List<Organization> select(String rest, Object... arguments) {
        return database.withHandle(handle -> handle.select("SELECT * FROM organizations " + rest, arguments)
                .mapTo(Organization.class)
                .list());
    }

    private String insert(String name, @Nullable Boolean isOperator) {
        StringBuilder id = new StringBuilder();
        RANDOM.ints(ID_LENGTH, 0, ID_ALPHABET.length()).forEach(index -> id.append(ID_ALPHABET.charAt(index)));
        database.useHandle(handle -> handle.createUpdate(
                        "INSERT INTO organizations (id, name, is_operator, rules_version, created_at)"
                                + " VALUES (:id, :name, :operator, 0, :now)")
                .bind("id", id.toString())
                .bind("name", name)
                .bind("operator", isOperator)
                .bind("now", System.currentTimeMillis())
                .execute());
        return id.toString();
    }
}

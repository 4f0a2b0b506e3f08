package dev.millrace.server.organizations;

import dev.millrace.server.database.Database;
import java.security.SecureRandom;
import java.util.Optional;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** The organizations of this installation. */
public final class OrganizationStore {
    // An id is part of topic and index names, so it has only characters that both allow.
    private static final String ID_ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789";
    private static final int ID_LENGTH = 12;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Jdbi database;

    public OrganizationStore(Jdbi database) {
        this.database = database;
    }

    /** The id of the operator's organization, once it exists. */
    public Optional<String> operator() {
        return database.withHandle(handle -> handle.createQuery("SELECT id FROM organizations WHERE is_operator")
                .mapTo(String.class)
                .findOne());
    }

    /** Creates the operator's organization, and returns false if another node was first. */
    public boolean createOperator() {
        try {
            insert("Millrace", true);
            return true;
        } catch (JdbiException e) {
            if (Database.isDuplicate(e)) {
                return false;
            }
            throw e;
        }
    }

    /** Returns the new organization's id. */
    public String create(String name) {
        return insert(name, null);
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

package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.FileList;
import dev.millrace.runtime.Claim;
import java.io.IOException;

/**
 * Shuts a node out once another has taken over its logs. A writer's files become live only while it has a row in the
 * database, however long it was held up.
 */
record Writers(FileList list) {
    void admit(String organization, Claim claim) throws IOException {
        claim.setUp(
                "flex/" + organization,
                () -> list.change(organization, () -> {
                    // An earlier attempt may have succeeded without saying so.
                    remove(organization, claim.writer());
                    list.call(handle -> handle.execute(
                            "INSERT INTO flex_writers (organization_id, writer, admitted_at) VALUES (?, ?, ?)",
                            organization,
                            claim.writer(),
                            list.clock().millis()));
                    return true;
                }));
    }

    void shutOutEarlier(String organization, Claim claim) throws IOException {
        if (!claim.earlierWriters().isEmpty()) {
            list.change(organization, () -> {
                for (String writer : claim.earlierWriters()) {
                    remove(organization, writer);
                }
                return true;
            });
        }
    }

    /** Part of a {@link FileList#change}. */
    boolean isAdmitted(String organization, String writer) throws IOException {
        return list.call(handle -> handle.select(
                        "SELECT writer FROM flex_writers WHERE organization_id = ? AND writer = ?",
                        organization,
                        writer)
                .mapTo(String.class)
                .findOne()
                .isPresent());
    }

    /** One that is still at work then reads its last logs again, under a new name. */
    void forgetBefore(long time) throws IOException {
        list.call(handle -> handle.execute("DELETE FROM flex_writers WHERE admitted_at < ?", time));
    }

    private void remove(String organization, String writer) throws IOException {
        list.call(handle -> handle.execute(
                "DELETE FROM flex_writers WHERE organization_id = ? AND writer = ?", organization, writer));
    }
}

package dev.millrace.connectors.flex;

import com.google.common.util.concurrent.Striped;
import dev.millrace.connectors.flex.files.FileList;
import dev.millrace.connectors.flex.files.FileWriter;
import dev.millrace.connectors.flex.files.FlexFile;
import dev.millrace.connectors.flex.files.IdRanges;
import dev.millrace.connectors.flex.files.LogRows;
import dev.millrace.runtime.Claim;
import dev.millrace.runtime.ClaimLostException;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/**
 * Changes logs that may be in files already. It finds their rows, and then adds and removes rows in one transaction, which
 * goes through only if the files that could hold those logs are still the same.
 */
final class Rewrites {
    private static final int ATTEMPTS = 5;

    /** Which rows to look at, and in which files. */
    record Scope(IdRanges ids, Predicate<FlexFile> files, Lookups.Filter rows) {}

    record Change(List<LogRows> added, List<Lookups.Row> removed) {}

    private final Lookups lookups;
    private final FileWriter writer;
    private final Writers writers;
    private final FileList list;

    /** An organization's rewrites on one node take turns, or they would keep spoiling each other's attempts. */
    private final Striped<Lock> turns = Striped.lazyWeakLock(1 << 16);

    Rewrites(Lookups lookups, FileWriter writer, Writers writers) {
        this.lookups = lookups;
        this.writer = writer;
        this.writers = writers;
        this.list = writer.list();
    }

    /** @param plan is given the rows that were found, anew for each attempt */
    void apply(String organization, @Nullable Claim claim, Scope scope, IOFunction<List<Lookups.Row>, Change> plan)
            throws IOException {
        Lock turn = turns.get(organization);
        turn.lock();
        try {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                Set<FlexFile> files = filesIn(organization, scope);
                Change change = plan.apply(lookups.find(files, scope.rows()));
                if ((change.added().isEmpty() && change.removed().isEmpty())
                        || commit(organization, claim, scope, files, change)) {
                    return;
                }
            }
            throw new IOException("Others keep changing the Flex files of these logs");
        } finally {
            turn.unlock();
        }
    }

    private Set<FlexFile> filesIn(String organization, Scope scope) throws IOException {
        return list.holding(organization, scope.ids()).stream()
                .filter(scope.files())
                .collect(Collectors.toSet());
    }

    private boolean commit(String organization, @Nullable Claim claim, Scope scope, Set<FlexFile> seen, Change change)
            throws IOException {
        List<FlexFile> staged = writer.fresh(change.added());
        Map<FlexFile, BitSet> removed = new HashMap<>();
        change.removed()
                .forEach(row -> removed.computeIfAbsent(row.file(), file -> new BitSet())
                        .set(row.number()));
        return list.change(organization, () -> {
            if (claim != null && !writers.isAdmitted(organization, claim.writer())) {
                throw new ClaimLostException();
            }
            if (!filesIn(organization, scope).equals(seen)) {
                list.discard(staged);
                return false;
            }
            list.publish(staged);
            for (Map.Entry<FlexFile, BitSet> rows : removed.entrySet()) {
                list.removeRows(rows.getKey(), rows.getValue());
            }
            return true;
        });
    }
}

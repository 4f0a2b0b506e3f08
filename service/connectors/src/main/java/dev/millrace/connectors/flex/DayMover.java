package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.FileWriter.Draft;
import dev.millrace.connectors.flex.files.FlexFile;
import dev.millrace.connectors.flex.files.LogRows;
import dev.millrace.logs.FacetFields;
import dev.millrace.logs.StoredLog;
import dev.millrace.logs.StreamId;
import dev.millrace.logs.StreamType;
import dev.millrace.logs.store.StandardStore;
import dev.millrace.logs.store.StoredDay;
import dev.millrace.runtime.Each;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/**
 * Moves the days whose time in the standard tier has ended into files. A day is sealed and copied. One transaction then
 * makes its files live and has readers leave the day out. It is dropped once no reader can still count on it.
 */
public record DayMover(Flex flex, StandardStore standard) {
    /** Each day that readers must leave out lengthens their requests. */
    private static final int MOST_MOVED = 4;

    private static final Duration CLOCK_SKEW = Duration.ofSeconds(30);
    private static final int DRAFT_BYTES = 16 << 20;

    /** @param mayGoOn is asked now and then, and ends a move that another node should make */
    public void moveDueDays(String organization, Tiers tiers, BooleanSupplier mayGoOn) throws IOException {
        List<String> moved = flex.moves.moved(organization);
        Each.run(
                standard.days(organization).stream()
                        .filter(day -> isDue(day, tiers) && !moved.contains(day.name()))
                        .sorted(Comparator.comparing(StoredDay::day))
                        .limit(Math.max(0, MOST_MOVED - moved.size()))
                        .toList(),
                StoredDay::name,
                day -> move(day, tiers.facets(), mayGoOn));
    }

    /**
     * Drops the days that have moved, and unseals those that are no longer due. Writes wait for this, so it must not wait
     * for any copying.
     */
    public void endMoves(String organization, Tiers tiers) throws IOException {
        long unread = flex.list.clock().millis()
                - TierView.LONGEST_USE.plus(CLOCK_SKEW).toMillis();
        Each.run(flex.moves.of(organization), move -> move.day().name(), move -> {
            String seal = move.seal();
            if (seal == null
                    && !(isDue(move.day(), tiers) && standard.days(organization).contains(move.day()))) {
                giveUp(move);
            } else if (seal != null && move.movedAt() < unread) {
                standard.dropSealed(move.day(), seal);
                flex.moves.forget(move);
            }
        });
    }

    private boolean isDue(StoredDay day, Tiers tiers) {
        StreamId stream = day.stream();
        return stream != null
                && stream.type() == StreamType.LOGS
                && tiers.isPast(stream.name(), day.day(), flex.today());
    }

    private void giveUp(Moves.Move move) throws IOException {
        // This is saved first, so that a copy which is still running cannot complete if the day is unsealed all the
        // same.
        Moves.Move ended = flex.moves.supersede(move);
        flex.list.change(move.day().organization(), () -> {
            // Deleting the row locks it, so no new move seals the day before it is unsealed.
            if (flex.moves.forget(ended)) {
                standard.unseal(move.day());
            }
            return true;
        });
    }

    private void move(StoredDay day, FacetFields facets, BooleanSupplier mayGoOn) throws IOException {
        if (!mayGoOn.getAsBoolean()) {
            return;
        }
        Moves.Move move = flex.moves.begin(day);
        String seal = standard.seal(day);
        if (flex.moves.of(day.organization()).stream()
                .noneMatch(other -> other.day().equals(day))) {
            // The move was given up before the seal took hold. Only a day that is noted is ever unsealed.
            flex.moves.begin(day);
            return;
        }
        try (Copy copy = new Copy(day, facets, mayGoOn)) {
            standard.export(day, copy);
            copy.writeDraft();
            copy.joinDrafts();
            flex.list.change(day.organization(), () -> {
                boolean latest = flex.moves.complete(move, seal);
                if (latest) {
                    flex.list.publish(copy.files);
                }
                return latest;
            });
        }
    }

    /** One day's logs on their way into merged files. Closing it gives up those that have not been published. */
    private final class Copy implements StandardStore.Exporter, AutoCloseable {
        private final StoredDay day;
        private final FacetFields facets;
        private final BooleanSupplier mayGoOn;
        private final List<Draft> drafts = new ArrayList<>();
        private final List<FlexFile> files = new ArrayList<>();
        private LogRows rows;

        Copy(StoredDay day, FacetFields facets, BooleanSupplier mayGoOn) throws IOException {
            this.day = day;
            this.facets = facets;
            this.mayGoOn = mayGoOn;
            this.rows = newRows();
        }

        @Override
        public void accept(StoredLog log, long version) throws IOException {
            rows.add(log.id(), log.event(), log.rulesVersion(), version);
            if (rows.bytes() >= DRAFT_BYTES) {
                writeDraft();
                if (MergePolicy.isFull(
                        drafts.stream()
                                .mapToLong(draft -> draft.contents().logs())
                                .sum(),
                        drafts.stream()
                                .mapToLong(draft -> draft.path().toFile().length())
                                .sum())) {
                    joinDrafts();
                }
            }
        }

        void writeDraft() throws IOException {
            if (!mayGoOn.getAsBoolean()) {
                throw new IOException("Another node has taken over the move of " + day.name());
            }
            if (rows.logs() > 0) {
                drafts.add(flex.writer.draft(List.of(rows)));
                rows = newRows();
            }
        }

        void joinDrafts() throws IOException {
            if (!drafts.isEmpty()) {
                files.add(flex.writer.join(drafts));
                Each.run(drafts, Draft::close);
                drafts.clear();
                flex.list.keepStaged(files);
            }
        }

        @Override
        public void close() throws IOException {
            Each.run(drafts, Draft::close);
            flex.list.discard(files);
        }

        private LogRows newRows() throws IOException {
            return new LogRows(
                    day.organization(), Objects.requireNonNull(day.stream()).name(), day.day(), facets, 0);
        }
    }
}

package dev.millrace.connectors.flex;

import dev.millrace.connectors.flex.files.FlexFile;
import dev.millrace.connectors.flex.query.FlexPage;
import dev.millrace.logs.StoredLog;
import dev.millrace.logs.store.LogSearch;
import dev.millrace.logs.store.LogSearch.PageEnd;
import dev.millrace.logs.store.LogSearch.Position;
import dev.millrace.logs.store.Tier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One page of a search over both tiers, whose logs it merges into one order. */
final class TieredPage {
    private static final Duration SCAN_TIME = Duration.ofSeconds(10);
    private static final Duration MAX_TIME = Duration.ofSeconds(60);
    private static final PageEnd LAST = new PageEnd(null, false);

    private final TieredStore store;
    private final List<FlexFile> files;
    private final LogSearch.Request request;
    private final LogSearch.Receiver receiver;
    private final Comparator<Position> order;
    private @Nullable Position last;
    private int room;
    private boolean anotherFollows;

    /** How many of the files' logs have been dealt with. */
    private int passed;

    TieredPage(TieredStore store, List<FlexFile> files, LogSearch.Request request, LogSearch.Receiver receiver) {
        Position after = request.after();
        this.store = store;
        this.files = files.stream()
                .filter(file -> after == null
                        || (request.ascending()
                                ? file.contents().lastTime() >= after.timestamp()
                                : file.contents().firstTime() <= after.timestamp()))
                .toList();
        this.request = request;
        this.receiver = receiver;
        this.order = request.order();
        this.last = after;
        this.room = request.limit();
    }

    PageEnd read() throws IOException {
        if (files.isEmpty()) {
            return request.tier() == Tier.FLEX ? LAST : store.standard().search(request, receiver);
        }
        // The newest logs are mostly in the standard tier, and often fill the page before any file's turn comes.
        PageEnd before = searchStandard(
                Collections.min(
                        files.stream()
                                .map(file -> FlexPage.startOf(file, request))
                                .toList(),
                        order),
                this::offer);
        if (before.next() != null) {
            return before;
        }
        try {
            return store.flex()
                    .databases
                    .read(
                            request.organization(),
                            MAX_TIME,
                            store.memory(),
                            session -> merge(new FlexPage(
                                    session,
                                    store.flex().storage,
                                    files,
                                    request.page(Math.max(1, room), last),
                                    SCAN_TIME,
                                    store.memory())));
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private PageEnd merge(FlexPage flex) throws IOException {
        List<Position> inFiles = flex.positions();
        PageEnd standard = searchStandard(flex.searchedUntil(), log -> {
            try {
                passOn(flex, inFiles, positionOf(log));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return offer(log);
        });
        passOn(flex, inFiles, standard.next());
        if (anotherFollows || (room == 0 && standard.next() != null)) {
            return new PageEnd(last, false);
        }
        Position next = standard.next() != null ? standard.next() : flex.searchedUntil();
        return new PageEnd(next, next != null && room > 0);
    }

    /** @param end the start of the millisecond before which to stop, if any */
    private PageEnd searchStandard(@Nullable Position end, LogSearch.Receiver taker) throws IOException {
        long from = end == null || request.ascending() ? request.from() : Math.max(request.from(), end.timestamp());
        long to = end == null || !request.ascending() ? request.to() : Math.min(request.to(), end.timestamp() - 1);
        if (request.tier() == Tier.FLEX
                || from > to
                || (end != null && last != null && order.compare(last, end) >= 0)) {
            return LAST;
        }
        return store.standard().search(request.between(from, to).page(Math.max(1, room), last), taker);
    }

    /** Gives the receiver the files' logs up to a place, or all of them. */
    private void passOn(FlexPage flex, List<Position> inFiles, @Nullable Position until) throws IOException {
        int end = passed;
        while (end < inFiles.size() && (until == null || order.compare(inFiles.get(end), until) <= 0)) {
            end++;
        }
        anotherFollows |= end - passed > room;
        flex.read(passed, Math.min(end, passed + room), this::offer);
        passed = end;
    }

    /** A log comes twice while a rule change moves it between the tiers. */
    private boolean offer(StoredLog log) {
        Position position = positionOf(log);
        if (last == null || order.compare(position, last) > 0) {
            if (room == 0) {
                anotherFollows = true;
            } else {
                room = receiver.accept(log) ? room - 1 : 0;
                last = position;
            }
        }
        return room > 0;
    }

    private static Position positionOf(StoredLog log) {
        return new Position(log.event().timestamp(), log.id());
    }
}

package dev.millrace.runtime;

import dev.millrace.grok.regex.RegexInput;
import dev.millrace.rules.event.RawLog;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers the pieces of one container's stdout or stderr into lines, and the lines into logs. */
final class ContainerStream {
    /** The records that make up a line or a log, by their places in the request. */
    static final class Group {
        private final List<Integer> places = new ArrayList<>(1);
        private final List<RawLog> texts = new ArrayList<>(1);
        private final ContainerLine firstPiece;
        private int bytes;
        private int lines = 1;

        private Group(ContainerLine firstPiece) {
            this.firstPiece = firstPiece;
        }

        List<Integer> places() {
            return places;
        }

        int first() {
            return places.get(0);
        }

        int last() {
            return places.get(places.size() - 1);
        }

        byte[] text() {
            ByteArrayOutputStream whole = new ByteArrayOutputStream(bytes);
            texts.forEach(text -> whole.write(text.bytes(), text.offset(), text.length()));
            return whole.toByteArray();
        }

        /** Parses both records again, which is cheaper than keeping the fields of the many that join nothing. */
        private boolean hasFieldsOf(ContainerLine other) {
            return firstPiece.ownFields().equals(other.ownFields());
        }

        private void addText(RawLog text) {
            texts.add(text);
            bytes += text.length();
        }

        private void addLine(Group line) {
            addText(LINE_FEED);
            line.texts.forEach(this::addText);
            places.addAll(line.places);
            lines++;
        }
    }

    private static final RawLog LINE_FEED = new RawLog(new byte[] {'\n'}, 0, 1, RawLog.Shipper.UNKNOWN, 0);

    private final @Nullable LineRule rule;
    private final RegexInput head;
    private final Consumer<Group> finished;

    /** Blank lines after the open log. They become part of it only if another line joins it. */
    private final List<Group> blanks = new ArrayList<>();

    private int blankBytes;
    private @Nullable Group line;
    private @Nullable Group log;
    private boolean logIsJson;

    /** @param rule null to join only the pieces of lines */
    ContainerStream(@Nullable LineRule rule, RegexInput head, Consumer<Group> finished) {
        this.rule = rule;
        this.head = head;
        this.finished = finished;
    }

    void add(int place, ContainerLine piece) {
        if (line != null && (line.bytes + piece.text().length() > Joining.MAX_BYTES || !line.hasFieldsOf(piece))) {
            endLine();
        }
        if (line == null) {
            line = new Group(piece);
        }
        line.places.add(place);
        line.addText(piece.text());
        if (!piece.partial()) {
            endLine();
        }
    }

    /** The place of the first record that a later one could still join, or -1 if the stream has been idle since then. */
    int openFrom(int idleBefore) {
        if (line != null) {
            return log == null ? line.first() : log.first();
        }
        return log == null || log.last() < idleBefore ? -1 : log.first();
    }

    void finish() {
        endLine();
        endLog();
    }

    private void endLine() {
        Group whole = line;
        line = null;
        if (whole == null) {
            return;
        }
        if (rule == null) {
            finished.accept(whole);
            return;
        }
        RawLog text = whole.texts.size() == 1 ? whole.texts.get(0) : asOneText(whole);
        int end = text.offset() + text.length();
        int start = Bytes.afterBlanks(text.bytes(), text.offset(), end);
        if (start == end) {
            blanks.add(whole);
            blankBytes += whole.bytes + 1;
            return;
        }
        Group open = log;
        boolean mayJoin = open != null && !logIsJson && !whole.firstPiece.structured() && fits(open, whole);
        boolean joins = rule.joins(head.reset(Joining.headOf(text)), mayJoin);
        if (joins && open != null && !open.hasFieldsOf(whole.firstPiece)) {
            joins = rule.joins(head, false);
        }
        if (joins && open != null) {
            blanks.forEach(open::addLine);
            forgetBlanks();
            open.addLine(whole);
        } else {
            endLog();
            log = whole;
            // Text after a JSON object would keep it from being unpacked.
            logIsJson = text.bytes()[start] == '{'
                    && Bytes.afterBlanks(text.bytes(), Bytes.afterLast(text.bytes(), start, end, (byte) '}'), end)
                            == end;
        }
    }

    private boolean fits(Group open, Group next) {
        return open.lines + blanks.size() < Joining.MAX_LINES
                && open.bytes + blankBytes + 1 + next.bytes <= Joining.MAX_BYTES;
    }

    private static RawLog asOneText(Group line) {
        return new RawLog(line.text(), 0, line.bytes, RawLog.Shipper.UNKNOWN, 0);
    }

    private void endLog() {
        if (log != null) {
            finished.accept(log);
        }
        log = null;
        blanks.forEach(finished);
        forgetBlanks();
    }

    private void forgetBlanks() {
        blanks.clear();
        blankBytes = 0;
    }
}

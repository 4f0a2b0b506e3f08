package dev.millrace.grok.suggest;

import dev.millrace.grok.suggest.Piece.Kind;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A line in pieces.
 *
 * @param proseStart the index of the piece at which fields give way to a sentence; the size if they never do
 */
record Sample(String text, List<Piece> pieces, int proseStart) {
    private static final Piece NOTHING = new Piece(Kind.MESSAGE, "");

    static Sample of(String text, DateFinder dates) {
        List<Piece> pieces = Lexer.cut(text, dates);
        int start = 0;
        while (start < pieces.size() && !startsProse(pieces, start)) {
            start++;
        }
        return new Sample(text, pieces, start);
    }

    /** A word on its own that ends the line, or that is followed by more than a label such as {@code cron[7]:}. */
    private static boolean startsProse(List<Piece> pieces, int index) {
        Piece word = pieces.get(index);
        boolean plain = (word.is(Kind.WORD) || word.is(Kind.NAME))
                && word.text().codePoints().allMatch(Character::isLetter);
        if (!plain || (index > 0 && !pieces.get(index - 1).is(Kind.SPACE))) {
            return false;
        }
        if (index == pieces.size() - 1) {
            return pieces.stream().anyMatch(piece -> piece.is(Kind.LEVEL) || piece.is(Kind.DATE));
        }
        Piece next = at(pieces, index + 2);
        boolean field = next.isPunctuation("[(|")
                || Set.of(Kind.DATE, Kind.LEVEL, Kind.DASH, Kind.HTTP_METHOD).contains(next.kind())
                || (index < 3 && at(pieces, index + 3).isPunctuation("[:"));
        return pieces.get(index + 1).is(Kind.SPACE) && !field;
    }

    static Piece at(List<Piece> pieces, int index) {
        return index >= 0 && index < pieces.size() ? pieces.get(index) : NOTHING;
    }

    List<String> shape() {
        return pieces.stream().map(Piece::shape).toList();
    }

    /** Equal for lines that one rule should cover: those with the same fields before their sentences. */
    List<String> family() {
        if (proseStart == 0 || proseStart == pieces.size()) {
            return shape();
        }
        return Stream.concat(shape().stream().limit(proseStart), Stream.of(Kind.MESSAGE.name()))
                .toList();
    }

    Piece last() {
        return at(pieces, pieces.size() - 1);
    }
}

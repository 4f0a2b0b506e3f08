package dev.millrace.rules.query;

import java.util.List;

/**
 * Finds words in a row, whatever lies between them. The text is read as folded words with one gap around each, and
 * searched by Knuth-Morris-Pratt.
 */
final class PhraseMatcher {
    private static final int GAP = ' ';

    private final int[] phrase;
    private final int[] fallback;

    PhraseMatcher(List<String> words) {
        phrase = (" " + String.join(" ", words) + " ").codePoints().toArray();
        fallback = new int[phrase.length];
        for (int i = 1; i < phrase.length; i++) {
            fallback[i] = advance(fallback[i - 1], phrase[i]);
        }
    }

    boolean occursIn(String text) {
        int matched = 1;
        int previous = GAP;
        int at = 0;
        while (at < text.length()) {
            int codePoint = text.codePointAt(at);
            at += Character.charCount(codePoint);
            int symbol = Words.isWordCharacter(codePoint) ? Words.fold(codePoint) : GAP;
            if (symbol != GAP || previous != GAP) {
                matched = advance(matched, symbol);
                if (matched == phrase.length) {
                    return true;
                }
            }
            previous = symbol;
        }
        return matched == phrase.length - 1;
    }

    private int advance(int matched, int symbol) {
        int length = matched;
        while (length > 0 && phrase[length] != symbol) {
            length = fallback[length - 1];
        }
        return phrase[length] == symbol ? length + 1 : 0;
    }
}

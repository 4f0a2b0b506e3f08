package dev.millrace.grok;

/**
 * Why a line didn't match.
 *
 * @param rule the match rule that got furthest
 * @param position the offset in the line, from 0, at which it gave out
 * @param part what it expected there, as written; empty if the rule had ended and the line had not
 * @param line where that part is written, which may be in another rule; lines and columns count from 1
 * @param exhausted whether the rule ran out of budget there, so that it is unknown if the line fits it
 */
public record GrokMismatch(
        String rule, int position, String part, boolean inSupportRules, int line, int column, boolean exhausted) {
    private static final String PLAIN_PUNCTUATION = " _-=:;,/\"'<>@#&!~";
    private static final String QUANTIFIERS = "*+?{";

    static GrokMismatch of(String rule, int position, Expansion.Place place, boolean exhausted) {
        RuleLine line = place.line();
        String text = line.text();
        int end = place.to();
        // A literal fails at one character, but reads better with the rest of its words.
        while (end - place.from() > 0 && isPlain(text, place.from()) && isPlain(text, end)) {
            end++;
        }
        String part = text.substring(place.from(), end);
        return new GrokMismatch(
                rule, position, part, line.inSupportRules(), line.number(), place.from() + 1, exhausted);
    }

    private static boolean isPlain(String text, int at) {
        return at < text.length()
                && (Character.isLetterOrDigit(text.charAt(at)) || PLAIN_PUNCTUATION.indexOf(text.charAt(at)) >= 0)
                && (at + 1 == text.length() || QUANTIFIERS.indexOf(text.charAt(at + 1)) < 0);
    }

    /** One sentence for the rule's author. */
    public String message() {
        if (exhausted) {
            return "Rule '" + rule + "' ran out of its budget on this line";
        }
        String problem = part.isEmpty() ? "ended, but the line goes on" : "expected '" + part + "'";
        return "Rule '" + rule + "' " + problem + " at character " + (position + 1);
    }
}

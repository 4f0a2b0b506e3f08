package dev.millrace.grok.filter;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A set of characters, written like the inside of a regex character class. */
public final class CharacterSet {
    private static final Pattern MAY_NAME_OTHERS = Pattern.compile("[^\\x00-\\x7F]|\\\\[pPuxhvDSWHV]");

    private final boolean[] ascii = new boolean[128];
    private final @Nullable Pattern others;

    /** @throws java.util.regex.PatternSyntaxException for a reversed range or an unknown escape */
    CharacterSet(String always, String fragment) {
        this(
                Pattern.compile("[" + always + plainBrackets(fragment) + "]"),
                MAY_NAME_OTHERS.matcher(fragment).find());
    }

    /** @param beyondAscii whether the pattern is asked about other characters, which are otherwise no members */
    public CharacterSet(Pattern members, boolean beyondAscii) {
        for (char c = 0; c < ascii.length; c++) {
            ascii[c] = members.matcher(String.valueOf(c)).matches();
        }
        others = beyondAscii ? members : null;
    }

    public boolean contains(char c) {
        return c < ascii.length
                ? ascii[c]
                : others != null && others.matcher(String.valueOf(c)).matches();
    }

    /** Whoever lists a bracket, {@code ^}, {@code &&}, a first hyphen or a last backslash means that character. */
    private static String plainBrackets(String fragment) {
        StringBuilder escaped = new StringBuilder();
        for (int at = 0; at < fragment.length(); at++) {
            char c = fragment.charAt(at);
            if (c == '\\' && at + 1 < fragment.length()) {
                escaped.append(c).append(fragment.charAt(++at));
            } else {
                escaped.append("[]^&\\".indexOf(c) >= 0 || c == '-' && at == 0 ? "\\" : "")
                        .append(c);
            }
        }
        return escaped.toString();
    }
}

package dev.millrace.rules.event;

/** Shortens text. */
public final class Texts {
    private Texts() {}

    /** At most so many chars from the start, never ending in half a character. */
    public static String cut(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length);
    }
}

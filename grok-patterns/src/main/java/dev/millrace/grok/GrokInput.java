package dev.millrace.grok;

import dev.millrace.grok.regex.RegexInput;

/** A line prepared once for all the rules that are tried on it. Reusable, and for one thread at a time. */
public final class GrokInput {
    final RegexInput line = new RegexInput();

    /** Takes the next line. White space and control characters at its ends are left out of matching. */
    public GrokInput reset(String text) {
        int from = 0;
        int to = text.length();
        while (to > 0 && text.charAt(to - 1) <= ' ') {
            to--;
        }
        while (from < to && text.charAt(from) <= ' ') {
            from++;
        }
        line.reset(text, from, to);
        return this;
    }
}

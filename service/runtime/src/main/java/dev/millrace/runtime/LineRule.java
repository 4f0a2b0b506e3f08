package dev.millrace.runtime;

import dev.millrace.grok.regex.RegexInput;

/** Follows one stream of lines, and says which of them join the log before. Blank lines are not shown to it. */
interface LineRule {
    /**
     * @param head the start of the next line
     * @param mayJoin false if the line has to begin a log, whatever it says
     */
    boolean joins(RegexInput head, boolean mayJoin);
}

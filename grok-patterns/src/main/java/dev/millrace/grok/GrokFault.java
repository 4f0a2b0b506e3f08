package dev.millrace.grok;

/** One thing wrong with a set of rules. Lines and columns count from 1. */
public record GrokFault(boolean inSupportRules, int line, int column, String message) {
    @Override
    public String toString() {
        return (inSupportRules ? "support" : "match") + " rules, line " + line + ", column " + column + ": " + message;
    }
}

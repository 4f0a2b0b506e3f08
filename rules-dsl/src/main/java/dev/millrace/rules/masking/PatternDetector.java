package dev.millrace.rules.masking;

import dev.millrace.grok.regex.Regex;
import dev.millrace.grok.regex.RegexInput;

/** Every match of a regex. */
final class PatternDetector implements Detector {
    private static final String LOCAL_PART = "[\\p{L}\\p{N}._%+-]";
    static final String EMAIL = "(?<!" + LOCAL_PART + ")" + LOCAL_PART + "+(?:@|%40)(?:[\\p{L}\\p{N}-]+\\.)+\\p{L}{2,}";
    private static final String TOKEN = String.join(
            "|",
            "(?:AKIA|ASIA)[A-Z0-9]{16}",
            "gh[pousr]_[A-Za-z0-9]{36,}",
            "github_pat_\\w{22,}",
            "glpat-[\\w-]{20,}",
            "xox[abeprs]-[\\w-]{10,}",
            "[sr]k_(?:live|test)_\\w{16,}",
            "AIza[\\w-]{35}",
            "\\beyJ[\\w-]{8,}\\.[\\w-]{2,}\\.[\\w-]*",
            "(?i:bearer)(?: +|%20)[\\w.~+/-]{16,}=*",
            "-----BEGIN [A-Z ]*PRIVATE KEY-----[\\s\\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|\\z)");

    // Each search has its own budget and may read to the end, so this bounds matches times characters.
    private static final long OWN_PATTERN_WORK = 100_000_000;

    private final String rule;
    private final Regex regex;
    private final long work;

    private PatternDetector(String rule, String pattern, long work) {
        this.rule = rule;
        this.regex = Regex.compile(pattern);
        this.work = work;
    }

    static Detector emails(String rule) {
        Detector detector = new PatternDetector(rule, EMAIL, Long.MAX_VALUE);
        return (text, scratch, finds) -> {
            if (text.indexOf('@') >= 0 || text.contains("%40")) {
                detector.find(text, scratch, finds);
            }
        };
    }

    static Detector tokens(String rule) {
        return new PatternDetector(rule, TOKEN, Long.MAX_VALUE);
    }

    static Detector of(String rule, String pattern) {
        return new PatternDetector(rule, pattern, OWN_PATTERN_WORK);
    }

    @Override
    public void find(String text, RegexInput scratch, Finds finds) {
        scratch.reset(text);
        long left = work;
        for (int from = 0; from < text.length(); left -= text.length() - from) {
            Regex.Result result = left < 0 ? Regex.Result.EXHAUSTED : regex.find(scratch, from);
            if (result == Regex.Result.EXHAUSTED) {
                throw new UnfinishedMaskingException(rule);
            }
            if (result != Regex.Result.MATCHED) {
                return;
            }
            from = scratch.end(0);
            if (from > scratch.start(0)) {
                finds.add(scratch.start(0), from);
            } else if (from < text.length()) {
                from += Character.charCount(text.codePointAt(from));
            }
        }
    }
}

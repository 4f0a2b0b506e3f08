package dev.millrace.grok.web;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes up a text that a plain regex very probably matches. */
final class RegexExample {
    private static final Pattern QUANTIFIER = Pattern.compile("(?:[?*+]|\\{(\\d+)(?:,(\\d*))?})\\??");
    private static final Pattern ONE_CHARACTER = Pattern.compile("\\[(?:\\\\.|[^]])+]|\\\\[a-zA-Z]|\\.");

    private final String regex;
    private final Random random;
    private int at;

    RegexExample(String regex, Random random) {
        this.regex = regex;
        this.random = random;
    }

    String text() {
        List<StringBuilder> branches = new ArrayList<>(List.of(new StringBuilder()));
        while (at < regex.length() && regex.charAt(at) != ')') {
            if (regex.charAt(at) == '|') {
                branches.add(new StringBuilder());
                at++;
            } else {
                branches.get(branches.size() - 1).append(atom().repeat(repeats()));
            }
        }
        return branches.get(random.nextInt(branches.size())).toString();
    }

    private String atom() {
        Matcher set = ONE_CHARACTER.matcher(regex).region(at, regex.length());
        if (set.lookingAt()) {
            at = set.end();
            return set.group().equals("\\b") ? "" : memberOf(Pattern.compile(set.group()));
        }
        char c = regex.charAt(at++);
        if (c == '(') {
            at += regex.startsWith("?:", at) ? 2 : 0;
            String inside = text();
            at++;
            return inside;
        }
        return c == '^' || c == '$' ? "" : String.valueOf(c == '\\' ? regex.charAt(at++) : c);
    }

    private String memberOf(Pattern set) {
        while (true) {
            String candidate = String.valueOf((char) random.nextInt(' ', 127));
            if (set.matcher(candidate).matches()) {
                return candidate;
            }
        }
    }

    private int repeats() {
        Matcher quantifier = QUANTIFIER.matcher(regex).region(at, regex.length());
        if (!quantifier.lookingAt()) {
            return 1;
        }
        char kind = regex.charAt(at);
        at = quantifier.end();
        int least = kind == '{' ? Integer.parseInt(quantifier.group(1)) : kind == '+' ? 1 : 0;
        return kind == '{' && quantifier.group(2) == null ? least : least + random.nextInt(2);
    }
}

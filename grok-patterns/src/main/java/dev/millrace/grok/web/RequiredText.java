package dev.millrace.grok.web;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Works out, from a regex's source, text that must be present wherever it matches. The answer is a list of clauses;
 * each clause lists lower-case literals of which at least one occurs. It covers the plain syntax that uap-core allows.
 */
final class RequiredText {
    private static final int MAX_VARIANTS = 16;
    private static final int MAX_CLASS_SIZE = 4;
    private static final int MIN_USEFUL_LENGTH = 2;
    private static final List<String> EMPTY = List.of("");
    private static final Facts UNKNOWN = new Facts(null, List.of());

    private final String regex;
    private int at;

    /** @param exact all that a piece can match, if that is known and little; otherwise only the clauses are known */
    private record Facts(@Nullable List<String> exact, List<List<String>> clauses) {
        static Facts exactly(List<String> variants) {
            return new Facts(variants, List.of());
        }

        List<List<String>> required() {
            if (exact == null) {
                return clauses;
            }
            return shortest(exact) < MIN_USEFUL_LENGTH ? List.of() : List.of(exact);
        }
    }

    private RequiredText(String regex) {
        this.regex = regex;
    }

    static List<List<String>> of(String regex) {
        return new RequiredText(regex).alternatives().required();
    }

    static char fold(char c) {
        return c >= 'A' && c <= 'Z' ? (char) (c | ' ') : c;
    }

    private Facts alternatives() {
        Facts branch = sequence();
        if (!regex.startsWith("|", at)) {
            return branch;
        }
        List<String> variants = new ArrayList<>();
        List<String> anyOf = new ArrayList<>();
        boolean exact = true;
        boolean constrained = true;
        while (true) {
            if (branch.exact == null) {
                exact = false;
            } else {
                variants.addAll(branch.exact);
            }
            List<String> rarest = List.of();
            for (List<String> clause : branch.required()) {
                rarest = rarest.isEmpty() || shortest(clause) > shortest(rarest) ? clause : rarest;
            }
            constrained &= !rarest.isEmpty();
            anyOf.addAll(rarest);
            if (!take('|')) {
                break;
            }
            branch = sequence();
        }
        if (exact && variants.size() <= MAX_VARIANTS) {
            return Facts.exactly(variants);
        }
        return constrained ? new Facts(null, List.of(anyOf)) : UNKNOWN;
    }

    private Facts sequence() {
        List<List<String>> clauses = new ArrayList<>();
        List<String> run = EMPTY;
        boolean exact = true;
        while (at < regex.length() && regex.charAt(at) != '|' && regex.charAt(at) != ')') {
            Facts piece = repeated(atom());
            if (piece.exact != null && run.size() * piece.exact.size() <= MAX_VARIANTS) {
                run = joined(run, piece.exact);
                continue;
            }
            exact = false;
            clauses.addAll(Facts.exactly(run).required());
            clauses.addAll(piece.clauses);
            run = piece.exact != null ? piece.exact : EMPTY;
        }
        if (exact) {
            return Facts.exactly(run);
        }
        clauses.addAll(Facts.exactly(run).required());
        return new Facts(null, clauses);
    }

    private Facts repeated(Facts atom) {
        if (!isQuantifier(at)) {
            return atom;
        }
        char kind = regex.charAt(at++);
        boolean optional = kind == '?' || kind == '*' || kind == '{' && regex.charAt(at) == '0';
        at = kind == '{' ? regex.indexOf('}', at) + 1 : at;
        take('?');
        if (kind == '?' && atom.exact != null && atom.exact.size() < MAX_VARIANTS) {
            List<String> variants = new ArrayList<>(atom.exact);
            variants.add("");
            return Facts.exactly(variants);
        }
        return optional ? UNKNOWN : new Facts(null, atom.required());
    }

    private Facts atom() {
        char c = regex.charAt(at++);
        return switch (c) {
            case '(' -> group();
            case '[' -> characterClass();
            case '.' -> UNKNOWN;
            case '^', '$' -> Facts.exactly(EMPTY);
            case '\\' -> {
                char escaped = regex.charAt(at++);
                yield escaped == 'b'
                        ? Facts.exactly(EMPTY)
                        : Character.isLetterOrDigit(escaped) ? UNKNOWN : word(escaped);
            }
            default -> word(c);
        };
    }

    private Facts word(char first) {
        StringBuilder word = new StringBuilder().append(fold(first));
        while (at < regex.length() && "\\^$.|?*+()[{".indexOf(regex.charAt(at)) < 0 && !isQuantifier(at + 1)) {
            word.append(fold(regex.charAt(at++)));
        }
        return Facts.exactly(List.of(word.toString()));
    }

    private Facts group() {
        if (take('?') && !take(':')) {
            throw new IllegalArgumentException("Only plain groups are understood: " + regex);
        }
        Facts inside = alternatives();
        at++;
        return inside;
    }

    private Facts characterClass() {
        boolean listed = !take('^');
        List<String> members = new ArrayList<>();
        while (!take(']')) {
            boolean escaped = take('\\');
            char c = regex.charAt(at++);
            boolean range = c == '-' && !members.isEmpty() && regex.charAt(at) != ']';
            listed &= escaped ? !Character.isLetterOrDigit(c) : !range;
            String member = String.valueOf(fold(c));
            if (!members.contains(member)) {
                members.add(member);
            }
        }
        return listed && members.size() <= MAX_CLASS_SIZE ? Facts.exactly(members) : UNKNOWN;
    }

    private boolean isQuantifier(int position) {
        return position < regex.length() && "?*+{".indexOf(regex.charAt(position)) >= 0;
    }

    private boolean take(char c) {
        boolean found = at < regex.length() && regex.charAt(at) == c;
        at += found ? 1 : 0;
        return found;
    }

    private static List<String> joined(List<String> heads, List<String> tails) {
        List<String> joined = new ArrayList<>();
        for (String head : heads) {
            for (String tail : tails) {
                joined.add(head.concat(tail));
            }
        }
        return joined;
    }

    private static int shortest(List<String> literals) {
        int shortest = Integer.MAX_VALUE;
        for (String literal : literals) {
            shortest = Math.min(shortest, literal.length());
        }
        return shortest;
    }
}

package dev.millrace.grok.regex;

import dev.millrace.grok.regex.Node.Chars;
import dev.millrace.grok.regex.Node.Greed;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses the dialect of {@code java.util.regex}, and refuses patterns that would compile to something huge. */
final class RegexParser {
    private static final int MAX_COUNT = 100_000;
    private static final int MAX_SIZE = 100_000;
    private static final int SIZE_OF_ANCHOR = 12;

    private final PatternCursor in;
    private final CharSetParser sets;
    private final boolean namedGroupsOnly;
    private final List<String> groupNames = new ArrayList<>(List.of(""));
    private final List<Syntax.Span> probes = new ArrayList<>();
    private @Nullable IntPredicate indivisible;
    private int foreignAt = -1;

    /** Roughly how many instructions the pattern so far needs, with its counted groups written out. */
    private long size;

    private RegexParser(String pattern, Set<Regex.Option> options, @Nullable IntPredicate indivisible) {
        this.in = new PatternCursor(pattern);
        this.sets = new CharSetParser(in);
        this.namedGroupsOnly = options.contains(Regex.Option.NAMED_GROUPS_ONLY);
        this.indivisible = indivisible;
        in.flags |= options.contains(Regex.Option.DOT_ALL) ? PatternCursor.flag('s') : 0;
        in.flags |= options.contains(Regex.Option.IGNORE_CASE) ? PatternCursor.flag('i') : 0;
    }

    static Syntax parse(String pattern, Set<Regex.Option> options) {
        Syntax syntax = new RegexParser(pattern, options, null).parse();
        if (syntax.foreignAt() >= 0 && options.contains(Regex.Option.NAMED_GROUPS_ONLY)) {
            // A back-reference may need any group.
            Set<Regex.Option> allGroups = new HashSet<>(options);
            allGroups.remove(Regex.Option.NAMED_GROUPS_ONLY);
            return parse(pattern, allGroups);
        }
        return syntax;
    }

    /** Puts a probe around each smallest part; a group is one part if the predicate holds for its offset. */
    static Syntax parseWithProbes(String pattern, Set<Regex.Option> options, IntPredicate indivisible) {
        return new RegexParser(pattern, options, indivisible).parse();
    }

    private Syntax parse() {
        Node root = choice();
        if (in.peek() != PatternCursor.END) {
            throw in.fault("This ')' closes nothing; write \\) for the character itself", in.at);
        }
        if (indivisible != null) {
            root = new Node.Sequence(List.of(root, probe(Node.TEXT_END, in.at)));
        }
        return new Syntax(root, List.copyOf(groupNames), foreignAt, probes);
    }

    private Node choice() {
        Node first = sequence();
        if (in.peek() != '|') {
            return first;
        }
        List<Node> branches = new ArrayList<>(List.of(first));
        while (in.take('|')) {
            grow(1, in.at - 1);
            branches.add(sequence());
        }
        List<CharSet> singles = new ArrayList<>();
        for (Node branch : branches) {
            if (branch instanceof Chars chars) {
                singles.add(chars.set());
            }
        }
        return singles.size() == branches.size() ? new Chars(CharSet.union(singles)) : new Node.Choice(branches);
    }

    private Node sequence() {
        List<Node> parts = new ArrayList<>();
        for (in.skipLayout(); in.peek() != PatternCursor.END && in.peek() != '|' && in.peek() != ')'; in.skipLayout()) {
            int start = in.at;
            if (in.take("\\Q")) {
                addQuoted(parts, start);
            } else {
                parts.add(part(start));
            }
        }
        return parts.size() == 1 ? parts.get(0) : new Node.Sequence(parts);
    }

    private void addQuoted(List<Node> parts, int start) {
        int[] characters = in.quoted().codePoints().toArray();
        for (int i = 0; i < characters.length; i++) {
            grow(1, start);
            Node literal = new Chars(sets.literal(characters[i]));
            Node part = i == characters.length - 1 ? quantified(literal, 1) : literal;
            parts.add(indivisible == null ? part : probe(part, start));
        }
    }

    private Node part(int start) {
        IntPredicate outer = indivisible;
        boolean probed = outer != null && (in.peek() != '(' || outer.test(start) || startsLookAround());
        indivisible = probed ? null : outer;
        long sizeBefore = size;
        grow(1, start);
        Node atom = atom(start);
        Node part = quantified(atom, size - sizeBefore);
        indivisible = outer;
        return probed ? probe(part, start) : part;
    }

    private boolean startsLookAround() {
        return Stream.of("(?=", "(?!", "(?<=", "(?<!").anyMatch(opening -> in.text.startsWith(opening, in.at));
    }

    private Node probe(Node body, int start) {
        probes.add(new Syntax.Span(start, in.at));
        return new Node.Probe(body, probes.size() - 1);
    }

    private Node atom(int start) {
        if (startsCount()) {
            return Node.EMPTY;
        }
        int c = in.next();
        return switch (c) {
            case '(' -> group(start);
            case '[' -> new Chars(sets.bracketed());
            case '\\' -> escape(start);
            case '.' -> Anchors.dot(in);
            case '^' -> anchor(Anchors.caret(in));
            case '$' -> anchor(Anchors.dollar(in));
            case '*', '+', '?' ->
                throw in.fault(
                        "This '" + (char) c + "' has nothing to repeat; write \\" + (char) c
                                + " for the character itself",
                        start);
            default -> new Chars(sets.literal(c));
        };
    }

    private Node anchor(Node anchor) {
        grow(SIZE_OF_ANCHOR, in.at - 1);
        return anchor;
    }

    private Node escape(int start) {
        int letter = in.peek();
        if (letter >= '1' && letter <= '9') {
            return backReference(groupNumber(), start);
        }
        if ("bBAGzZRXk".indexOf(letter) < 0) {
            return new Chars(sets.escape());
        }
        return switch (in.next()) {
            case 'b', 'B' -> new Node.WordBoundary(letter == 'B');
            case 'A', 'G' -> Node.TEXT_START;
            case 'z' -> Node.TEXT_END;
            case 'Z' -> anchor(Anchors.endOfLastLine(in));
            case 'R' -> anchor(Anchors.LINE_BREAK);
            case 'X' -> foreign("\\X", start);
            default -> backReference(in.take('<') ? groupNames.lastIndexOf(in.until('>')) : -1, start);
        };
    }

    /** Takes further digits only while they still name a group. */
    private int groupNumber() {
        int number = in.number(10, 1);
        while (in.isDigit(10) && number * 10 + in.peek() - '0' < groupNames.size()) {
            number = number * 10 + in.number(10, 1);
        }
        return number;
    }

    private Node backReference(int group, int start) {
        if (group <= 0 || group >= groupNames.size()) {
            throw in.fault(in.text.substring(start, in.at) + " refers to no earlier group", start);
        }
        return foreign((in.has('i') ? "(?i:" : "(?:") + "\\k<" + group + ">)", start);
    }

    private Node foreign(String source, int start) {
        foreignAt = foreignAt < 0 ? start : foreignAt;
        return new Node.Foreign(source);
    }

    private Node group(int open) {
        if (!in.take('?')) {
            return capturing("", open);
        }
        if (in.take('>')) {
            return new Node.Atomic(body(open));
        }
        boolean behind = in.take('<');
        if (in.peek() == '=' || in.peek() == '!') {
            boolean negated = in.next() == '!';
            return new Node.Look(body(open), behind, negated);
        }
        if (behind) {
            String name = in.until('>');
            if (name.isEmpty() || name.contains(")")) {
                throw in.fault("Expected a group name and '>' after '(?<'", open);
            }
            return capturing(name, open);
        }
        int outerFlags = in.flags;
        in.flags |= flagLetters();
        in.flags &= in.take('-') ? ~flagLetters() : ~0;
        if (in.take(')')) {
            return Node.EMPTY;
        }
        if (!in.take(':')) {
            throw in.fault("Unknown kind of group; expected ':', '>', '=', '!', '<' or flags after '(?'", open);
        }
        Node body = body(open);
        in.flags = outerFlags;
        return body;
    }

    private int flagLetters() {
        int flags = 0;
        while (PatternCursor.FLAG_LETTERS.indexOf(in.peek()) >= 0) {
            flags |= PatternCursor.flag(in.next());
        }
        return flags;
    }

    private Node capturing(String name, int open) {
        int number = groupNames.size();
        groupNames.add(name);
        Node body = body(open);
        return namedGroupsOnly && name.isEmpty() ? body : new Node.Group(body, number);
    }

    private Node body(int open) {
        int outerFlags = in.flags;
        in.descend(open);
        Node body = choice();
        if (!in.take(')')) {
            throw in.fault("This '(' is never closed; write \\( for the character itself", open);
        }
        in.ascend();
        in.flags = outerFlags;
        return body;
    }

    private Node quantified(Node atom, long atomSize) {
        in.skipLayout();
        int start = in.at;
        int min;
        int max;
        if (startsCount()) {
            in.next();
            min = in.number(10, Integer.MAX_VALUE);
            max = !in.take(',') ? min : in.isDigit(10) ? in.number(10, Integer.MAX_VALUE) : Node.UNBOUNDED;
            checkCount(min, max, start);
        } else if (in.peek() == '*' || in.peek() == '+' || in.peek() == '?') {
            min = in.peek() == '+' ? 1 : 0;
            max = in.next() == '?' ? 1 : Node.UNBOUNDED;
        } else {
            return atom;
        }
        in.skipLayout();
        Greed greed = in.take('?') ? Greed.LAZY : in.take('+') ? Greed.POSSESSIVE : Greed.GREEDY;
        if (!(atom instanceof Chars)) {
            grow((atomSize + 1) * (max == Node.UNBOUNDED ? min : Math.max(0, max - 1)), start);
        }
        return new Node.Repeat(atom, min, max, greed);
    }

    private boolean startsCount() {
        if (!in.take('{')) {
            return false;
        }
        boolean count = in.isDigit(10);
        in.at--;
        return count;
    }

    private void checkCount(int min, int max, int start) {
        if (!in.take('}')) {
            throw in.fault("This '{' is never closed; write \\{ for the character itself", start);
        }
        if (min > MAX_COUNT || (max > MAX_COUNT && max != Node.UNBOUNDED)) {
            throw in.fault("A repeat count can be at most " + MAX_COUNT, start);
        }
        if (max < min) {
            throw in.fault("The repeat count " + in.text.substring(start, in.at) + " runs backwards", start);
        }
    }

    private void grow(long instructions, int offset) {
        size += instructions;
        if (size > MAX_SIZE) {
            throw in.fault("With its repeats written out, the pattern has more than " + MAX_SIZE + " parts", offset);
        }
    }
}

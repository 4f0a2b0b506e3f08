package dev.millrace.grok.regex;

import java.util.BitSet;
import java.util.List;

/** A parsed pattern. Flags are already applied, and anchors are spelled as look-arounds. */
sealed interface Node {
    int UNBOUNDED = Integer.MAX_VALUE;
    Node EMPTY = new Sequence(List.of());
    Node TEXT_START = new Look(new Chars(CharSet.ANY), true, true);
    Node TEXT_END = new Look(new Chars(CharSet.ANY), false, true);

    enum Greed {
        GREEDY,
        LAZY,
        POSSESSIVE
    }

    /** One character out of a set. */
    record Chars(CharSet set) implements Node {}

    record Sequence(List<Node> parts) implements Node {}

    record Choice(List<Node> branches) implements Node {}

    record Repeat(Node body, int min, int max, Greed greed) implements Node {}

    record Group(Node body, int number) implements Node {}

    record Atomic(Node body) implements Node {}

    record Look(Node body, boolean behind, boolean negated) implements Node {}

    record WordBoundary(boolean negated) implements Node {}

    /** A construct that only Joni runs, in Joni's spelling. */
    record Foreign(String source) implements Node {}

    /** Notes where its body was first tried and first passed, to explain a mismatch. */
    record Probe(Node body, int index) implements Node {}

    /** ASCII characters that every match of a node holds. */
    static BitSet required(Node node) {
        BitSet required = new BitSet();
        if (node instanceof Chars chars && chars.set.onlyAscii() >= 0) {
            required.set(chars.set.onlyAscii());
        } else if (node instanceof Sequence sequence) {
            sequence.parts.forEach(part -> required.or(required(part)));
        } else if (node instanceof Choice choice && !choice.branches.isEmpty()) {
            required.set(0, CharSet.ASCII_SIZE);
            choice.branches.forEach(branch -> required.and(required(branch)));
        } else if (node instanceof Repeat repeat && repeat.min > 0) {
            return required(repeat.body);
        } else if (node instanceof Group group) {
            return required(group.body);
        } else if (node instanceof Atomic atomic) {
            return required(atomic.body);
        }
        return required;
    }

    /** The fewest or the most characters that a node can consume, capped at {@link #UNBOUNDED}. */
    static int length(Node node, boolean most) {
        long length = 0;
        if (node instanceof Chars) {
            length = 1;
        } else if (node instanceof Sequence sequence) {
            for (Node part : sequence.parts) {
                length += length(part, most);
            }
        } else if (node instanceof Choice choice) {
            length = most ? 0 : UNBOUNDED;
            for (Node branch : choice.branches) {
                length = most ? Math.max(length, length(branch, true)) : Math.min(length, length(branch, false));
            }
        } else if (node instanceof Repeat repeat) {
            length = (long) length(repeat.body, most) * (most ? repeat.max : repeat.min);
        } else if (node instanceof Group group) {
            length = length(group.body, most);
        } else if (node instanceof Atomic atomic) {
            length = length(atomic.body, most);
        } else if (node instanceof Probe probe) {
            length = length(probe.body, most);
        } else if (node instanceof Foreign && most) {
            length = UNBOUNDED;
        }
        return (int) Math.min(length, UNBOUNDED);
    }
}

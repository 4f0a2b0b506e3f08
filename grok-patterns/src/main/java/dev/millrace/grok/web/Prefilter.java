package dev.millrace.grok.web;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Tells, in one pass over a text, which of many regexes have their {@link RequiredText} in it. */
final class Prefilter {
    private static final int MAX_CLAUSES = Byte.SIZE;
    private static final int MAX_LITERAL = 16;
    private static final int ROOT = -1;

    /** A trie of the literals, as a hash table of edges. The slot of an edge is the node that it leads to. */
    private final long[] edges;

    /** For each node, the clauses that its literal meets, each as {@code regex * MAX_CLAUSES + clause}. */
    private final int[][] clausesMet;

    /** For each regex, a bit per clause. */
    private final byte[] allClauses;

    Prefilter(List<String> regexes) {
        List<List<List<String>>> required =
                regexes.stream().map(RequiredText::of).toList();
        int characters = 1;
        for (List<List<String>> clauses : required) {
            for (List<String> clause : clauses) {
                for (String literal : clause) {
                    characters += Math.min(literal.length(), MAX_LITERAL);
                }
            }
        }
        edges = new long[2 * Integer.highestOneBit(characters)];
        clausesMet = new int[edges.length][];
        allClauses = new byte[regexes.size()];
        for (int regex = 0; regex < allClauses.length; regex++) {
            List<List<String>> clauses = required.get(regex);
            for (int clause = 0; clause < Math.min(clauses.size(), MAX_CLAUSES); clause++) {
                allClauses[regex] |= (byte) (1 << clause);
                for (String literal : clauses.get(clause)) {
                    add(literal, regex * MAX_CLAUSES + clause);
                }
            }
        }
    }

    /** The positions in the list of the regexes that may match. */
    BitSet candidates(String text) {
        byte[] unmet = allClauses.clone();
        for (int start = 0; start < text.length(); start++) {
            int node = ROOT;
            for (int at = start; at < text.length(); at++) {
                node = slot(edge(node, RequiredText.fold(text.charAt(at))));
                if (edges[node] == 0) {
                    break;
                }
                if (clausesMet[node] != null) {
                    for (int clause : clausesMet[node]) {
                        unmet[clause / MAX_CLAUSES] &= (byte) ~(1 << clause % MAX_CLAUSES);
                    }
                }
            }
        }
        BitSet candidates = new BitSet(unmet.length);
        for (int regex = 0; regex < unmet.length; regex++) {
            if (unmet[regex] == 0) {
                candidates.set(regex);
            }
        }
        return candidates;
    }

    private void add(String literal, int clause) {
        int node = ROOT;
        for (int at = 0; at < Math.min(literal.length(), MAX_LITERAL); at++) {
            long edge = edge(node, literal.charAt(at));
            node = slot(edge);
            edges[node] = edge;
        }
        int[] met =
                clausesMet[node] == null ? new int[1] : Arrays.copyOf(clausesMet[node], clausesMet[node].length + 1);
        met[met.length - 1] = clause;
        clausesMet[node] = met;
    }

    /** Never zero, which marks a free slot. */
    private static long edge(int node, char c) {
        return (node + 2L) << Character.SIZE | c;
    }

    /** The slot that holds an edge, or the free one that would. */
    private int slot(long edge) {
        int mask = edges.length - 1;
        int slot = (int) (edge * 0x9E3779B97F4A7C15L >>> 40) & mask;
        while (edges[slot] != 0 && edges[slot] != edge) {
            slot = slot + 1 & mask;
        }
        return slot;
    }
}

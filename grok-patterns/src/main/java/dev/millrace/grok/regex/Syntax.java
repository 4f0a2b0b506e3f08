package dev.millrace.grok.regex;

import java.util.List;

/**
 * What the parser makes of a pattern.
 *
 * @param groupNames by group number from 0; empty for a group without a name
 * @param foreignAt the offset of the first construct that only Joni runs, or -1
 * @param probes the part of the pattern that each {@link Node.Probe} stands for
 */
record Syntax(Node root, List<String> groupNames, int foreignAt, List<Span> probes) {
    record Span(int from, int to) {}
}

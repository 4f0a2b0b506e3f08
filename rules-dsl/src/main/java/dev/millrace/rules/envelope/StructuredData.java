package dev.millrace.rules.envelope;

import dev.millrace.grok.value.Members;
import dev.millrace.grok.value.Tree;

/** Reads RFC 5424's {@code [id name="value" …]} elements. */
final class StructuredData {
    private StructuredData() {}

    /** The parameters of all elements, which are known to be well-formed. Several values for one name make a list. */
    static Tree parameters(String elements) {
        Tree written = new Tree();
        int at = 0;
        for (int equals; (equals = elements.indexOf("=\"", at)) >= 0; ) {
            String before = elements.substring(at, equals);
            String name = before.substring(before.lastIndexOf(' ') + 1);
            StringBuilder value = new StringBuilder();
            for (at = equals + 2; at < elements.length() && elements.charAt(at) != '"'; at++) {
                boolean escape = elements.charAt(at) == '\\'
                        && at + 1 < elements.length()
                        && "\"\\]".indexOf(elements.charAt(at + 1)) >= 0;
                value.append(elements.charAt(escape ? ++at : at));
            }
            if (!value.isEmpty()) {
                Members.keep(written, name, value.toString());
            }
        }
        Tree parameters = new Tree();
        for (int i = 0; i < written.size(); i++) {
            Members.add(parameters, written.keyAt(i), written.valueAt(i));
        }
        return parameters;
    }
}

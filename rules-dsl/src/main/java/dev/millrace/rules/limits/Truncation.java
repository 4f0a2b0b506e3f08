package dev.millrace.rules.limits;

import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.Texts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a log's content that fits a number of bytes as JSON. The longest texts are cut first, all to one length.
 * Only if that is not enough are the last attributes left out. The work is bounded by the room, not by the log.
 */
final class Truncation {
    /** The braces, names, date and status of a processed log, and the flags that the limits may still add. */
    private static final int FRAME_BYTES = 400;

    private static final int SHORTEST_CUT = 128;
    private static final int ONLY_MEASURED = Integer.MAX_VALUE;
    private static final int QUOTES_AND_SEPARATOR = 3;
    private static final int LONGEST_ESCAPE = 6;

    private final int longestText;
    private final @Nullable String[] reserved;
    private final List<String> tags = new ArrayList<>();
    private final List<String> cutTexts = new ArrayList<>();
    private final Tree attributes;
    private long room;

    private Truncation(Event event, long bytes, int longestText) {
        this.longestText = longestText;
        room = bytes - FRAME_BYTES;
        event.flags().forEach(flag -> room -= sizeOf(flag));
        reserved = new String[] {
            event.source(), event.service(), event.host(), event.traceId(), event.spanId(), event.message()
        };
        for (int i = 0; i < reserved.length; i++) {
            reserved[i] = (String) copy(reserved[i]);
        }
        for (String tag : event.tags()) {
            if (copy(tag) instanceof String kept) {
                tags.add(kept);
            }
        }
        attributes = copy(event.attributes()) instanceof Tree kept ? kept : new Tree();
    }

    static boolean fits(Event event, long bytes) {
        return new Truncation(event, bytes + FRAME_BYTES, ONLY_MEASURED).room >= 0;
    }

    static void apply(Event event, int bytes) {
        Truncation shortest = new Truncation(event, bytes, SHORTEST_CUT);
        int length = shortest.longestCut(bytes);
        (length == SHORTEST_CUT ? shortest : new Truncation(event, bytes, length)).writeTo(event);
    }

    /** How long the cut texts may be in the room that is left. Each step of the search measures only what it would add. */
    private int longestCut(int bytes) {
        long spare = room;
        int fitting = longestText;
        int tooLong = bytes;
        while (!cutTexts.isEmpty() && tooLong - fitting > 1 + fitting / 256) {
            int length = (fitting + tooLong) >>> 1;
            long left = spare;
            for (int i = 0; i < cutTexts.size() && left >= 0; i++) {
                String text = cutTexts.get(i);
                left -= sizeOf(
                        text,
                        Texts.cut(text, fitting).length(),
                        Texts.cut(text, length).length());
            }
            if (left >= 0) {
                fitting = length;
                spare = left;
            } else {
                tooLong = length;
            }
        }
        return fitting;
    }

    private void writeTo(Event event) {
        event.setSource(reserved[0]);
        event.setService(reserved[1]);
        event.setHost(reserved[2]);
        event.setTraceId(reserved[3]);
        event.setSpanId(reserved[4]);
        event.setMessage(reserved[5]);
        event.setTags(tags);
        event.setAttributes(attributes);
    }

    /** What fits of the value, or null if nothing does. */
    private @Nullable Object copy(@Nullable Object value) {
        if (value == null || room < 0) {
            return null;
        }
        if (value instanceof String text) {
            String cut = Texts.cut(text, longestText);
            if (cut.length() < text.length()) {
                cutTexts.add(text);
            }
            return take(cut.length() > room ? cut.length() : sizeOf(cut)) ? cut : null;
        }
        if (value instanceof Tree tree) {
            return take(QUOTES_AND_SEPARATOR) ? copyMembers(tree) : null;
        }
        if (value instanceof List<?> list) {
            return take(QUOTES_AND_SEPARATOR) ? copyElements(list) : null;
        }
        return take(value.toString().length() + 1) ? value : null;
    }

    private Tree copyMembers(Tree tree) {
        Tree kept = new Tree();
        for (int i = 0; i < tree.size() && take(sizeOf(tree.keyAt(i))); i++) {
            Object member = copy(tree.valueAt(i));
            if (member != null && longestText != ONLY_MEASURED) {
                kept.put(tree.keyAt(i), member);
            }
        }
        return kept;
    }

    private List<@Nullable Object> copyElements(List<?> list) {
        List<@Nullable Object> kept = new ArrayList<>();
        for (Object element : list) {
            Object copy = copy(element);
            if (copy == null && !take("null,".length())) {
                break;
            }
            kept.add(copy);
        }
        return kept;
    }

    private boolean take(long bytes) {
        room -= bytes;
        return room >= 0;
    }

    private static long sizeOf(String text) {
        return QUOTES_AND_SEPARATOR + sizeOf(text, 0, text.length());
    }

    private static long sizeOf(String text, int from, int to) {
        long bytes = 0;
        for (int i = from; i < to; i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\' || c == '\n' || c == '\r' || c == '\t') {
                bytes += 2;
            } else if (c < ' ' || Character.isSurrogate(c)) {
                bytes += LONGEST_ESCAPE;
            } else {
                bytes += c < 0x80 ? 1 : c < 0x800 ? 2 : 3;
            }
        }
        return bytes;
    }
}

package dev.millrace.flowfiles.codec;

import dev.millrace.grok.value.Null;
import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.runtime.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code json} codec: an event for each object in the arrays of one or more documents, however large those are. */
final class JsonArrayDecoder implements Decoder {
    private final @Nullable String wantedKey;
    private final List<String> includedKeys;
    private final List<String> metadataKeys;
    private final Tree included = new Tree();
    private final Tree metadata = new Tree();

    /** The document so far, while it has shown no array. One that never does is a dead letter. */
    private final ByteArrayOutputStream withoutArray = new ByteArrayOutputStream();

    private long depth;
    private boolean inArray;
    private boolean hadArray;
    private String lastString = "";
    private @Nullable String key;
    private @Nullable JsonExtent oversized;
    private int scanned;

    /** @param wantedKey names the arrays to read; null for all */
    JsonArrayDecoder(@Nullable String wantedKey, List<String> includedKeys, List<String> metadataKeys) {
        this.wantedKey = wantedKey;
        this.includedKeys = includedKeys;
        this.metadataKeys = metadataKeys;
    }

    @Override
    public boolean canSkip() {
        return false;
    }

    @Override
    public boolean step(ReadAhead in, Records out) {
        if (oversized != null) {
            return spill(oversized, in, out);
        } else if (in.isInOversized()) {
            return in.spillLongLine(out);
        }
        int afterBlanks = Bytes.afterBlanks(in.bytes, in.at, in.end);
        if (afterBlanks > in.at) {
            in.at = afterBlanks;
            return true;
        } else if (in.at == in.end) {
            if (in.ended && (depth > 0 || inArray)) {
                out.malformed(withoutArray.toString(in.charset), "The JSON document is cut short");
                endDocument();
            }
            return false;
        }
        byte first = in.bytes[in.at];
        if (inArray) {
            return stepInArray(first, in, out);
        }
        return depth > 0 || first == '{' || first == '[' ? stepAround(first, in, out) : refuseLine(in, out);
    }

    private boolean stepInArray(byte first, ReadAhead in, Records out) {
        if (first == ',' || first == ']' || first == '}') {
            in.at++;
            inArray = first != ']';
            if (!inArray && depth == 0) {
                endDocument();
            }
            return true;
        }
        int after = endOfValue(in);
        if (after < 0) {
            return oversized != null;
        }
        try {
            if (JsonSlice.parse(in.bytes, in.at, after, in.charset) instanceof Tree object) {
                object.putAll(included);
                Event event = out.event(object, after - in.at);
                if (!metadata.isEmpty()) {
                    event.metadata().putAll(metadata);
                }
            } else {
                out.malformed(in.text(in.at, after).strip(), "Not a JSON object");
            }
        } catch (IOException e) {
            out.malformed(in.text(in.at, after), JsonSlice.reason(e));
        }
        in.at = after;
        return true;
    }

    private boolean stepAround(byte first, ReadAhead in, Records out) {
        int after = in.at + 1;
        if (first == '[' && (wantedKey == null || wantedKey.equals(key))) {
            inArray = true;
            hadArray = true;
            withoutArray.reset();
        } else if ("{}[],:".indexOf(first) < 0 || isIncluded()) {
            after = endOfValue(in);
            if (after < 0) {
                return oversized != null;
            }
            after = Math.max(after, in.at + 1);
            remember(in, after, out);
        } else if (first == '{' || first == '[') {
            depth++;
        } else if (first == '}' || first == ']') {
            depth--;
        }
        key = first == ':' ? lastString : null;
        if (!hadArray) {
            withoutArray.write(in.bytes, in.at, after - in.at);
        }
        in.at = after;
        boolean ends = depth == 0 && !inArray;
        if (!hadArray && (ends || withoutArray.size() > in.limit)) {
            String wanted = wantedKey == null ? "" : " named \"" + wantedKey + "\"";
            out.malformed(withoutArray.toString(in.charset), "The JSON document has no array" + wanted);
            withoutArray.reset();
        }
        if (ends) {
            endDocument();
        }
        return true;
    }

    private boolean isIncluded() {
        return key != null && (includedKeys.contains(key) || metadataKeys.contains(key));
    }

    private void remember(ReadAhead in, int after, Records out) {
        try {
            Object value = Objects.requireNonNullElse(JsonSlice.parse(in.bytes, in.at, after, in.charset), Null.VALUE);
            lastString = value instanceof String text ? text : "";
            // Every event gets the value, which may be large, so they share it.
            new Tree().put("", value).freeze();
            if (key != null && includedKeys.contains(key)) {
                included.put(key, value);
            }
            if (key != null && metadataKeys.contains(key)) {
                metadata.put(key, value);
            }
        } catch (IOException e) {
            if (hadArray || isIncluded()) {
                out.malformed(in.text(in.at, after), JsonSlice.reason(e));
            }
        }
    }

    /** Negative if the value is not whole yet, or is over the limit. */
    private int endOfValue(ReadAhead in) {
        int after = new JsonExtent().find(in.bytes, in.at, Math.min(in.end, in.at + in.limit));
        if (after < 0 && in.end - in.at > in.limit) {
            oversized = new JsonExtent();
            scanned = 0;
            return -1;
        }
        return after < 0 && in.ended ? in.end : after;
    }

    private boolean spill(JsonExtent extent, ReadAhead in, Records out) {
        int to = Math.min(in.end, in.at + in.limit);
        int after = extent.find(in.bytes, in.at + scanned, to);
        if (after >= 0 || (in.ended && to == in.end)) {
            in.spill(after < 0 ? to : after, true, out);
            oversized = null;
            return true;
        }
        boolean full = to < in.end;
        if (full) {
            in.spill(to, false, out);
        }
        scanned = to - in.at;
        return full;
    }

    private static boolean refuseLine(ReadAhead in, Records out) {
        if (in.spillLongLine(out)) {
            return true;
        }
        int stop = in.endOfLine(in.at);
        int afterMark = Bytes.afterByteOrderMark(in.bytes, in.at, in.end);
        if (afterMark > in.at) {
            in.at = afterMark;
            return true;
        } else if (stop >= 0) {
            out.malformed(in.line(stop), "Not a JSON document");
            in.passLine(stop);
        }
        return stop >= 0;
    }

    private void endDocument() {
        depth = 0;
        inArray = false;
        hadArray = false;
        included.clear();
        metadata.clear();
        withoutArray.reset();
    }
}

package dev.millrace.grok.filter;

import dev.millrace.grok.value.Values;
import org.jspecify.annotations.Nullable;

/** A filter that works on the text of what was captured. */
interface TextFilter extends Filter {
    @Nullable
    Object applyToText(String text);

    @Override
    default @Nullable Object apply(Object captured) {
        String text = Values.text(captured);
        return text == null ? null : applyToText(text);
    }
}

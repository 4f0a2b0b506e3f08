package dev.millrace.rules.flow.processor;

import dev.millrace.grok.value.Tree;
import dev.millrace.rules.event.Event;
import dev.millrace.rules.flow.Options;
import dev.millrace.rules.processor.Context;
import dev.millrace.rules.processor.Processor;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** {@code coerce_strings} of {@code convert_type}: gives every text that reads as a boolean, number or time that type. */
record CoerceStrings(List<DateTimeFormatter> timeFormats) implements Processor {
    private static final int LONGEST_TIME = 100;
    private static final List<DateTimeFormatter> USUAL_FORMATS =
            List.of(DateTimeFormatter.ISO_DATE_TIME, format("uuuu-MM-dd HH:mm:ss[.SSS][XXX]"));

    static Processor read(Options options) {
        return new CoerceStrings(
                options.has("time_formats")
                        ? options.compiledList("time_formats", CoerceStrings::format)
                        : USUAL_FORMATS);
    }

    private static DateTimeFormatter format(String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
    }

    @Override
    public boolean process(Event event, Context context) {
        event.setAttributes((Tree) Strings.changeAll(event.attributes(), true, this::coerce));
        return true;
    }

    private Object coerce(String text) {
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return Boolean.valueOf(text);
        }
        if (text.indexOf(':') >= 0) {
            return text.length() > LONGEST_TIME ? text : timeOrText(text);
        }
        boolean decimal = text.indexOf('.') >= 0 || text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
        return Objects.requireNonNullElse((decimal ? TargetType.DOUBLE : TargetType.LONG).convert(text), text);
    }

    private Object timeOrText(String text) {
        for (DateTimeFormatter format : timeFormats) {
            ParsePosition position = new ParsePosition(0);
            if (format.parseUnresolved(text, position) != null && position.getIndex() == text.length()) {
                try {
                    return Instant.from(format.withZone(ZoneOffset.UTC).parse(text))
                            .toEpochMilli();
                } catch (DateTimeException | ArithmeticException noSuchTime) {
                    return text;
                }
            }
        }
        return text;
    }
}

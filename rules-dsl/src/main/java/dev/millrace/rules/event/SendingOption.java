package dev.millrace.rules.event;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a sender can ask for its logs. The label is a parameter of the intake, and is stored with the logs. */
public enum SendingOption {
    /** The logs may be of any age. */
    IGNORE_DATE_WINDOW,
    /** Logs that {@link ProcessedLogs} recognises are taken as they are, without preprocessing and pipelines. */
    READ_PROCESSED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static String join(Set<SendingOption> options) {
        return options.stream().sorted().map(SendingOption::label).collect(Collectors.joining(","));
    }

    /** Reads what {@link #join} gave. */
    public static Set<SendingOption> split(@Nullable String labels) {
        if (labels == null) {
            return Set.of();
        }
        List<String> given = List.of(labels.split(",", -1));
        return Stream.of(values())
                .filter(option -> given.contains(option.label()))
                .collect(Collectors.toUnmodifiableSet());
    }
}

package dev.millrace.rules.masking;

import dev.millrace.rules.event.Event;
import dev.millrace.rules.event.ProcessorInputs;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Applies masking rules to every field of a log: values, keys, tags and reserved fields. All secrets are found before any
 * is replaced, so no rule can hide another's find. It serves one thread.
 */
public final class Masker {
    private final boolean hasRules;
    private final SecretFinder finder;
    private final AttributePaths paths;
    private final LogSurvey survey;
    private final Replacements replacements;

    Masker(List<MaskingRules.Rule> rules, byte @Nullable [] hashKey) {
        this.hasRules = !rules.isEmpty();
        this.finder = new SecretFinder(rules);
        this.paths = new AttributePaths(rules, finder);
        this.survey = new LogSurvey(rules, finder, paths);
        this.replacements = new Replacements(rules, hashKey);
    }

    /** If so, logs should {@linkplain Event#keepInputs keep their inputs} while processors run. */
    public boolean hasRules() {
        return hasRules;
    }

    /**
     * Masks a log in place, and returns by how many characters that made it longer.
     *
     * @throws UnfinishedMaskingException after which the log is not masked, and must not be used
     */
    public long mask(Event event) {
        if (!hasRules) {
            return 0;
        }
        replacements.nextLog();
        return mask(event, Set.of());
    }

    /** Like {@link #mask(Event)}, for a changed copy of the log that was masked last. What is as before stays. */
    public long maskChanges(Event changed, Event masked) {
        if (!hasRules) {
            return 0;
        }
        Set<String> alreadyMasked = new HashSet<>();
        LogValues.forEach(
                masked,
                scalar -> {
                    if (scalar instanceof String text) {
                        alreadyMasked.add(text);
                    }
                },
                key -> {});
        return mask(changed, alreadyMasked);
    }

    /** Masks a text that stands alone. */
    public String mask(String text) {
        replacements.nextLog();
        return replacements.apply(text, finder.find(text));
    }

    private long mask(Event event, Set<String> alreadyMasked) {
        if (event.lineWithHeader() != null) {
            // No pipeline has run, so nothing has noted yet what the message was cut from.
            event.keepInputs();
        }
        event.forgetHeader();
        ProcessorInputs inputs = event.takeInputs();
        if (!survey.read(event, inputs, alreadyMasked)) {
            return 0;
        }
        replacements.takeGrowth();
        SecretCopies copies = new SecretCopies(event, inputs, survey, replacements::isReplacement);
        new LogRewriter(survey, copies, paths, replacements).rewrite(event);
        return replacements.takeGrowth();
    }
}

package dev.millrace.grok;

import java.util.List;
import java.util.stream.Collectors;

/** Rules that cannot be compiled, with everything that is wrong with them. */
public final class GrokException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final transient List<GrokFault> faults;

    GrokException(List<GrokFault> faults) {
        super(faults.stream().map(GrokFault::toString).collect(Collectors.joining("; ")));
        this.faults = List.copyOf(faults);
    }

    /** In reading order, match rules first. */
    public List<GrokFault> faults() {
        return faults;
    }
}

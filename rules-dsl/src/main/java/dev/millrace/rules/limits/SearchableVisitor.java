package dev.millrace.rules.limits;

/** Receives the parts of a log that are within the limits, and so can be searched for. */
public interface SearchableVisitor {
    /**
     * One value of an attribute. Each element of an array comes under the array's own path.
     *
     * @param path keys joined by dots
     * @param value a {@code String}, {@code Long}, {@code Double}, {@code BigInteger} or {@code Boolean}
     */
    void attribute(String path, Object value);

    void tag(String tag);
}

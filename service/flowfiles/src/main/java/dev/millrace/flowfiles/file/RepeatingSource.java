package dev.millrace.flowfiles.file;

/** A source that knows whether it gives again what an earlier run gave. */
interface RepeatingSource {
    /** Asked once the source is open. A source that keeps no position always does. */
    default boolean startsOver() {
        return true;
    }
}

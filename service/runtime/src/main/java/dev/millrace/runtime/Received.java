package dev.millrace.runtime;

import dev.millrace.rules.event.RawLog;

/** A log with the id that follows from its place in the source, and so is the same on every replay. */
public record Received(String id, RawLog log) {}

package dev.millrace.server.schedules.time;

/** A span of epoch milliseconds that includes its start but not its end. */
public record Window(long from, long to) {}

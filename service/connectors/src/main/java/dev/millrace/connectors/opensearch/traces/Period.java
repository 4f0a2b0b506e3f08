package dev.millrace.connectors.opensearch.traces;

/** Epoch milliseconds, both included. */
public record Period(long from, long to) {}

package dev.millrace.connectors.opensearch.indexing;

/**
 * What became of a log in the end, which differs from what the rules intended if OpenSearch refused it.
 *
 * @param repeated whether an earlier delivery had stored it already, so that it must not be counted again
 */
public record Settled(Outcome outcome, boolean repeated) {}

package dev.millrace.connectors.flex;

import java.nio.file.Path;
import java.time.Duration;

/**
 * @param scratch a folder of this node's own, which is emptied at the start
 * @param cacheBytes of a bucket's files
 * @param memoryBytes of each DuckDB process
 * @param concurrency how many searches and aggregations run at once
 * @param longestRead how long a query may use a file that has been replaced meanwhile
 */
public record FlexSettings(Path scratch, long cacheBytes, long memoryBytes, int concurrency, Duration longestRead) {}

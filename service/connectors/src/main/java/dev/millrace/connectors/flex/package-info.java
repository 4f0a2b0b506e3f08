/**
 * The Flex tier, and the store that joins it to the standard one. {@code files} keeps the Parquet files and their list, and
 * {@code query} has DuckDB search and aggregate them.
 */
package dev.millrace.connectors.flex;

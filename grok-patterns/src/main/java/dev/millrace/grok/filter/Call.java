package dev.millrace.grok.filter;

import java.util.List;

/**
 * A matcher or filter as written in a grok token, such as {@code array("[]", ",", scale(10))}.
 *
 * @param arguments each an unescaped {@code String}, a {@code Double}, a {@code Boolean} or a nested {@code Call}
 */
public record Call(String name, List<Object> arguments) {}

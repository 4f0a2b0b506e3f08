package dev.millrace.grok.regex;

/** Where in the text a match must lie. */
enum Anchoring {
    WHOLE,
    PREFIX,
    ANYWHERE
}

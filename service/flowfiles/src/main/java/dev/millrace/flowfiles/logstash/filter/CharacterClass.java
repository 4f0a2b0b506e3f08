package dev.millrace.flowfiles.logstash.filter;

import com.google.common.base.CharMatcher;
import dev.millrace.grok.filter.CharacterSet;
import dev.millrace.grok.logstash.RubyRegex;
import java.util.regex.Pattern;

/** A set of characters that an option writes like the inside of a Ruby character class. Safe on any thread. */
final class CharacterClass extends CharMatcher {
    private static final Pattern MAY_NAME_OTHERS = Pattern.compile("^\\^|[^\\x00-\\x7F]|\\[:|\\\\[pPuxDSWH]");

    private static final Pattern BARE = Pattern.compile("\\\\.|\\[:\\w++:]|[\\[\\]]|^\\^$", Pattern.DOTALL);

    private final CharacterSet set;

    /** @throws IllegalArgumentException if the class is empty or malformed */
    CharacterClass(String written) {
        Pattern members = Pattern.compile(RubyRegex.toJava("[" + escapeBrackets(written) + "]"));
        set = new CharacterSet(members, MAY_NAME_OTHERS.matcher(written).find());
    }

    @Override
    public boolean matches(char c) {
        return set.contains(c);
    }

    /** Escapes a bare bracket or a lone caret, because a user who lists one means the character itself. */
    private static String escapeBrackets(String written) {
        return BARE.matcher(written).replaceAll(found -> found.group().length() == 1 ? "\\\\$0" : "$0");
    }
}

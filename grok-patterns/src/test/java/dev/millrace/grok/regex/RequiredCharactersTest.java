package dev.millrace.grok.regex;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequiredCharactersTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', emptyValue = "", textBlock = """
            \\[(\\d+):x?] #:[]
            (?:a=b|c=)+-* #=
            (?i)k;(?!z) #;
            [ab]é|q #''
            (a)\\1 #''
            """)
    void areThoseOnEveryWayThroughThePattern(String pattern, String required) {
        assertThat(Regex.compile(pattern).requiredCharacters()).isEqualTo(required);
    }
}

package dev.millrace.server.platform.config;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.server.app.Service;
import dev.millrace.server.app.Startup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListenerSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            protocol: sislog, port: 1                        | listeners[0].protocol: must be one of [syslog, lines, beats]
            protocol: syslog                                 | listeners[0]: A listener needs a port from 1 to 65535
            protocol: lines, port: 1, tags: a                | listeners[0].tags: must be a list, such as [a, b]
            protocol: beats, port: 1, requireKey: true       | listeners[0]: A listener cannot require a key of Beats, which send none
            protocol: lines, port: 1, clientCaFile: ca.pem   | listeners[0]: A listener needs certificateFile and keyFile for its clientCaFile
            """)
    void aMistakeIsNamedWithItsPlace(String listener, String message, @TempDir Path folder) throws Exception {
        Variables variables = new Variables(Map.of("MILLRACE_DATA", folder.toString()));
        Path file = Files.writeString(folder.resolve("config.yml"), "listeners: [{" + listener + "}]");
        Startup startup = Startup.of(ConfigurationFiles.defaults(variables), file, variables, false);

        assertThatThrownBy(() -> Service.databaseSettings(startup)).hasMessage(file + ": " + message);
    }
}

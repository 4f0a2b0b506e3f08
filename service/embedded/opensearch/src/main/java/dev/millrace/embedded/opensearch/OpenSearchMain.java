package dev.millrace.embedded.opensearch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.opensearch.analysis.common.CommonAnalysisPlugin;
import org.opensearch.common.logging.LogConfigurator;
import org.opensearch.common.settings.Settings;
import org.opensearch.index.reindex.ReindexPlugin;
import org.opensearch.node.InternalSettingsPreparer;
import org.opensearch.node.Node;
import org.opensearch.plugins.Plugin;
import org.opensearch.transport.Netty4Plugin;

/** A single OpenSearch node, with its modules taken from the classpath. */
public final class OpenSearchMain extends Node {
    private static final String NAME = "millrace";

    private OpenSearchMain(Settings settings, List<Class<? extends Plugin>> plugins) {
        super(InternalSettingsPreparer.prepareEnvironment(settings, Map.of(), null, () -> NAME), plugins, true);
    }

    /** Each argument is a node setting, {@code key=value}, or the class name of a further module. */
    public static void main(String[] args) throws Exception {
        Settings.Builder settings = Settings.builder();
        List<Class<? extends Plugin>> plugins =
                new ArrayList<>(List.of(Netty4Plugin.class, CommonAnalysisPlugin.class, ReindexPlugin.class));
        for (String argument : args) {
            String[] setting = argument.split("=", 2);
            if (setting.length == 2) {
                settings.put(setting[0], setting[1]);
            } else {
                plugins.add(Class.forName(argument).asSubclass(Plugin.class));
            }
        }
        LogConfigurator.setNodeName(NAME);
        Node node = new OpenSearchMain(settings.build(), plugins);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                node.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
        node.start();
        new CountDownLatch(1).await();
    }
}

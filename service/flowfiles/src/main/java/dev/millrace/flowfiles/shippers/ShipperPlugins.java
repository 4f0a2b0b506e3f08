package dev.millrace.flowfiles.shippers;

import dev.millrace.connectors.shippers.ElasticsearchBulk;
import dev.millrace.connectors.shippers.Firehose;
import dev.millrace.connectors.shippers.HerokuDrain;
import dev.millrace.connectors.shippers.LokiPush;
import dev.millrace.connectors.shippers.SplunkCollector;
import dev.millrace.connectors.sockets.SocketSettings.Protocol;
import dev.millrace.connectors.sockets.SocketSettings.Transport;
import dev.millrace.runtime.plugin.Plugins;
import dev.millrace.runtime.plugin.Registry;
import java.util.Set;

/** The sources that speak the protocols of shippers, with the intake's decoders. Each has its protocol's usual port. */
public final class ShipperPlugins implements Plugins {
    @Override
    public void register(Registry registry) {
        registry.sources()
                .add(
                        "elasticsearch_bulk",
                        (options, context) -> new ShipperSource(
                                options,
                                context,
                                9200,
                                new ElasticsearchBulk("", options.text("version", ElasticsearchBulk.USUAL_VERSION))))
                .add("loki", (options, context) -> new ShipperSource(options, context, 3100, new LokiPush()))
                .add(
                        "splunk_hec",
                        (options, context) -> new ShipperSource(options, context, 8088, new SplunkCollector()))
                .add("firehose", (options, context) -> new ShipperSource(options, context, 8443, new Firehose()))
                .add("heroku", (options, context) -> new ShipperSource(options, context, 8443, new HerokuDrain(true)))
                .add("syslog", (options, context) -> new SocketSource(options, context, 5514, Protocol.SYSLOG, null))
                .add("beats", (options, context) -> new SocketSource(options, context, 5044, Protocol.BEATS, null))
                .add("tcp", (options, context) -> new SocketSource(options, context, 5170, Protocol.LINES, null))
                .add(
                        "udp",
                        (options, context) ->
                                new SocketSource(options, context, 5170, Protocol.LINES, Set.of(Transport.UDP)));
    }
}

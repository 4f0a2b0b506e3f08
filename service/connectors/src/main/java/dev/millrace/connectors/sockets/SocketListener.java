package dev.millrace.connectors.sockets;

import dev.millrace.connectors.http.BindAddress;
import dev.millrace.connectors.http.OwnerShares;
import dev.millrace.connectors.http.RequestMemory;
import dev.millrace.connectors.http.Tls;
import dev.millrace.connectors.http.TlsFiles;
import dev.millrace.connectors.sockets.SocketSettings.Transport;
import dev.millrace.runtime.Failures;
import io.netty.bootstrap.AbstractBootstrap;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.PreferHeapByteBufAllocator;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One port, on TCP, UDP or both, within limits of memory, time and connections. */
public final class SocketListener implements AutoCloseable {
    private static final int MOST_THREADS = 4;
    private static final int DELIVERY_THREADS = 16;
    private static final int LARGEST_READ = 32 * 1024;
    private static final int LARGEST_DATAGRAM = 65_535;
    /** The operating system may grant less. */
    private static final int DATAGRAM_BUFFER_BYTES = 8 << 20;

    private static final Duration TICK = Duration.ofMillis(500);
    private static final Duration TIME_TO_STOP_SENDING = Duration.ofSeconds(3);
    private static final Duration TIME_TO_PASS_ON = Duration.ofSeconds(7);

    /** Buffers are on the heap, where the memory of all requests is budgeted. */
    private static final ByteBufAllocator HEAP = new PreferHeapByteBufAllocator(new UnpooledByteBufAllocator(false));

    private final String name;
    private final SocketSettings settings;
    private final ListenerContext context;
    private final Set<Connection> connections = ConcurrentHashMap.newKeySet();
    private final List<Channel> ports = new ArrayList<>();
    private @Nullable EventLoopGroup threads;
    private volatile int port;
    private volatile boolean closing;
    private long kernelDrops;

    /** Opens nothing. */
    public SocketListener(String name, SocketSettings settings, SocketTarget target, RequestMemory memory) {
        this.name = name;
        this.settings = settings;
        this.port = settings.port();
        OwnerShares shares = new OwnerShares(name, settings.connections(), DELIVERY_THREADS);
        context = new ListenerContext(
                settings.protocol(), target, memory, shares, shares::threadsOf, new DroppedLogs(name), new LongAdder());
    }

    public synchronized void start() throws IOException {
        SslContext tls = tls();
        int count = Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS);
        EventLoopGroup group =
                new MultiThreadIoEventLoopGroup(count, new DefaultThreadFactory(name, true), NioIoHandler.newFactory());
        threads = group;
        try {
            if (settings.transports().contains(Transport.TCP)) {
                bind(tcp(group, tls));
            }
            if (settings.transports().contains(Transport.UDP)) {
                bind(udp(group));
            }
        } catch (IOException e) {
            close();
            throw e;
        }
        group.scheduleWithFixedDelay(this::tick, TICK.toMillis(), TICK.toMillis(), TimeUnit.MILLISECONDS);
    }

    public String name() {
        return name;
    }

    /** The port that it listens on, or will. */
    public int port() {
        return port;
    }

    public DroppedLogs drops() {
        return context.drops();
    }

    public long keptLogs() {
        return context.kept().sum();
    }

    public int connections() {
        return connections.size();
    }

    /** Lets senders finish, and waits a while until all that was read is kept. The rest is counted as dropped. */
    @Override
    public synchronized void close() {
        EventLoopGroup group = threads;
        if (group == null) {
            return;
        }
        threads = null;
        closing = true;
        List<Channel> udp =
                ports.stream().filter(NioDatagramChannel.class::isInstance).toList();
        List<Datagrams> datagrams = udp.stream()
                .map(socket -> socket.pipeline().get(Datagrams.class))
                .toList();
        ports.forEach(socket -> socket.close().awaitUninterruptibly());
        forEachConnection(Connection::stop);
        await(datagrams, TIME_TO_STOP_SENDING);
        forEachConnection(Connection::end);
        await(datagrams, TIME_TO_PASS_ON);
        forEachConnection(Connection::giveUp);
        udp.forEach(socket -> socket.eventLoop().execute(() -> datagrams.forEach(Datagrams::giveUp)));
        group.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private ServerBootstrap tcp(EventLoopGroup group, @Nullable SslContext tls) {
        return new ServerBootstrap()
                .group(group)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.ALLOCATOR, HEAP)
                .childOption(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                // An acknowledgement that cannot be written must not cost what the sender wrote before it left.
                .childOption(ChannelOption.AUTO_CLOSE, false)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel socket) {
                        accept(socket, tls);
                    }
                });
    }

    private Bootstrap udp(EventLoopGroup group) {
        return new Bootstrap()
                .group(group)
                .channel(NioDatagramChannel.class)
                .option(ChannelOption.SO_RCVBUF, DATAGRAM_BUFFER_BYTES)
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(LARGEST_DATAGRAM).maxMessagesPerRead(256))
                .handler(new Datagrams(context));
    }

    private void bind(AbstractBootstrap<?, ?> bootstrap) throws IOException {
        BindAddress address = settings.bind();
        ChannelFuture bound = bootstrap
                .bind(new InetSocketAddress(address == null ? null : address.address(), port))
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new IOException(
                    "cannot listen on port " + port + ": " + Failures.describe(bound.cause()), bound.cause());
        }
        ports.add(bound.channel());
        port = ((InetSocketAddress) bound.channel().localAddress()).getPort();
    }

    private @Nullable SslContext tls() throws IOException {
        Tls tls = settings.tls();
        if (tls == null) {
            return null;
        }
        SslContextBuilder builder =
                SslContextBuilder.forServer(tls.keyManager()).sslProvider(SslProvider.JDK);
        Path clientCa = settings.clientCa();
        if (clientCa != null) {
            builder.trustManager(TlsFiles.certificates(clientCa)).clientAuth(ClientAuth.REQUIRE);
        }
        return builder.build();
    }

    private void accept(SocketChannel socket, @Nullable SslContext tls) {
        String peer = socket.remoteAddress().getAddress().getHostAddress();
        if (connections.size() >= settings.connections() && !makeRoom()) {
            drops().add(DroppedLogs.Reason.TOO_MANY_CONNECTIONS, 1, peer, "all connections are busy");
            socket.close();
            return;
        }
        socket.config().setRecvByteBufAllocator(new AdaptiveRecvByteBufAllocator(512, 2048, LARGEST_READ));
        Connection connection = settings.protocol() == SocketSettings.Protocol.BEATS
                ? new BeatsConnection(context, socket, peer)
                : new LineConnection(context, socket, peer);
        if (tls != null) {
            socket.pipeline().addLast(tls.newHandler(HEAP));
        }
        socket.pipeline().addLast(connection);
        connections.add(connection);
        connection.finished().thenRun(() -> connections.remove(connection));
        if (closing) {
            socket.eventLoop().execute(connection::stop);
        }
    }

    /** Ends the connection that has been silent longest, first among those that have never sent a log. */
    private boolean makeRoom() {
        long now = System.nanoTime();
        return connections.stream()
                .filter(Connection::isIdle)
                .min(Comparator.comparing(Connection::hasSentLogs).thenComparingLong(one -> one.readAt() - now))
                .filter(connections::remove)
                .map(idle -> idle.channel.eventLoop().submit(idle::end))
                .isPresent();
    }

    private void tick() {
        forEachConnection(Connection::tick);
        if (settings.transports().contains(Transport.UDP) && !closing) {
            long total = KernelDrops.onPort(port);
            drops().add(DroppedLogs.Reason.SOCKET_FULL, total - kernelDrops, "UDP", "the socket's buffer was full");
            kernelDrops = total;
        }
    }

    private void forEachConnection(Consumer<Connection> action) {
        connections.forEach(connection -> connection.channel.eventLoop().execute(() -> action.accept(connection)));
    }

    private void await(List<Datagrams> datagrams, Duration patience) {
        CompletableFuture.allOf(Stream.concat(
                                connections.stream().map(Connection::finished),
                                datagrams.stream().map(Datagrams::finished))
                        .toArray(CompletableFuture[]::new))
                .completeOnTimeout(null, patience.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}

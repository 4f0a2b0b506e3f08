package dev.millrace.server.ingest.intake;

import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.RequestMemory;
import dev.millrace.connectors.sockets.SocketListener;
import dev.millrace.connectors.sockets.SocketSettings;
import dev.millrace.connectors.sockets.SocketTarget;
import dev.millrace.rules.event.RawLog;
import dev.millrace.runtime.Failures;
import dev.millrace.runtime.Framing;
import dev.millrace.server.identity.keys.AccessKey;
import dev.millrace.server.identity.keys.ApiKeys;
import dev.millrace.server.platform.config.ListenerSettings;
import dev.millrace.server.platform.http.ApiException;
import dev.millrace.server.platform.http.ErrorReplies;
import java.net.InetAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes the logs of one port for syslog, plain lines or Beats into an organization. */
final class Listener implements SocketTarget {
    final ListenerSettings settings;
    final SocketListener socket;

    private final @Nullable String owner;
    private final Intake intake;
    private final ApiKeys keys;

    /** @param owner null if each message names its organization by a key */
    Listener(ListenerSettings settings, InetAddress usualHost, @Nullable String owner, Intake intake, ApiKeys keys) {
        this.settings = settings;
        this.owner = owner;
        this.intake = intake;
        this.keys = keys;
        socket = new SocketListener(settings.name(), settings.socket(usualHost), this, RequestMemory.SHARED);
    }

    @Override
    public @Nullable String owner() {
        return owner;
    }

    @Override
    public @Nullable String ownerOf(String key) {
        return keys.findInMemory(key).map(AccessKey::organization).orElse(null);
    }

    /** Many devices leave their name out of a syslog header. Beats always name their host. */
    @Override
    public RawLog.Shipper shipper(String peer) {
        boolean isSyslog = settings.protocol() == SocketSettings.Protocol.SYSLOG;
        return new RawLog.Shipper(
                isSyslog ? Objects.requireNonNullElse(settings.source(), "syslog") : settings.source(),
                settings.service(),
                settings.protocol() == SocketSettings.Protocol.BEATS ? null : peer,
                settings.tags());
    }

    @Override
    public int largestLog(String organization) throws Refusal {
        try {
            return intake.bodyLimit(organization);
        } catch (RuntimeException e) {
            throw refusal(e);
        }
    }

    @Override
    public void take(String organization, RawLog body, Framing framing) throws Refusal {
        RequestMemory.Claim claim = RequestMemory.SHARED.new Claim(organization);
        try {
            intake.submission(organization, parameter -> null, claim)
                    .joiningOnlyIfThereIsRoom()
                    .take(framing == Framing.LINES ? withoutPeerIfJson(body) : body, framing);
        } catch (RuntimeException e) {
            throw refusal(e);
        } finally {
            claim.release();
        }
    }

    /** JSON lines mostly come from a shipper, whose address must not beat the host in their own fields. */
    private static RawLog withoutPeerIfJson(RawLog lines) {
        RawLog.Shipper shipper = lines.shipper();
        return lines.bytes()[lines.offset()] != '{'
                ? lines
                : new RawLog(
                        lines.bytes(),
                        lines.offset(),
                        lines.length(),
                        shipper.named(shipper.source(), shipper.service(), null),
                        lines.receivedAt());
    }

    private static Refusal refusal(RuntimeException failure) {
        ApiException refusal = ErrorReplies.asRefusal(failure);
        return new Refusal(refusal.status(), Failures.describe(refusal));
    }
}

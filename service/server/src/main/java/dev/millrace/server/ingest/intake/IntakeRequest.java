package dev.millrace.server.ingest.intake;

import dev.millrace.connectors.http.BodyReader;
import dev.millrace.connectors.http.ContentEncoding;
import dev.millrace.connectors.http.Memory;
import dev.millrace.connectors.http.Pieces;
import dev.millrace.connectors.http.Refusal;
import dev.millrace.connectors.http.RequestHead;
import dev.millrace.connectors.http.RequestMemory;
import dev.millrace.runtime.Claim;
import jakarta.ws.rs.core.HttpHeaders;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.jetty.http.HttpStatus;

/** One request to the intake, and its share of the memory that all request bodies have. */
final class IntakeRequest implements Memory, AutoCloseable {
    static final Duration TIME_LIMIT = Duration.ofSeconds(60);

    private static final Duration WAIT_FOR_MEMORY = Duration.ofSeconds(2);
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(50);

    private final String organization;
    private final RequestHead head;
    private final InputStream wire;
    private final WaitingThreads senders;
    private final RequestMemory.Claim claim;

    IntakeRequest(String organization, RequestHead head, InputStream wire, WaitingThreads senders) {
        this.organization = organization;
        this.head = head;
        this.wire = wire;
        this.senders = senders;
        this.claim = RequestMemory.SHARED.new Claim(organization);
    }

    /** Waits for all of the body, and inflates it. */
    Pieces body(BodyReader.Limit limit) throws IOException {
        String length = head.header(HttpHeaders.CONTENT_LENGTH);
        limit.require(length == null ? -1 : Long.parseLong(length));
        ContentEncoding encoding = ContentEncoding.of(head);
        return new BodyReader(limit, this).read(senders.watch(organization, wire, TIME_LIMIT), encoding);
    }

    /**
     * Slow senders are cut off to make room, but an organization that holds most of the memory cuts off only its own.
     * A request that holds some already does not wait for more, or such requests would wait for each other.
     */
    @Override
    public void reserve(long more) throws Refusal {
        long deadline = System.nanoTime() + (claim.isEmpty() ? WAIT_FOR_MEMORY.toNanos() : 0);
        while (!claim.tryReserve(more)) {
            boolean onlyOwn = claim.ownerHoldsMost();
            boolean freeing = senders.cutOffSlowSender(other -> !onlyOwn || other.equals(organization));
            if (!freeing && System.nanoTime() - deadline >= 0) {
                // Its memory is freed now, so that one of several requests that grow together can still finish.
                claim.release();
                throw new Refusal(
                        HttpStatus.SERVICE_UNAVAILABLE_503, "The intake is busy with other requests; try again");
            }
            LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
        }
    }

    @Override
    public void close() {
        claim.release();
    }
}

package dev.millrace.connectors.sockets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.DuplexChannel;
import io.netty.util.ByteProcessor;
import java.io.IOException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Reads syslog or plain lines. A syslog sender may count its bytes or end its lines, and may change between the two. */
final class LineConnection extends Connection {
    /** Datadog's limit for a log. The start of a longer one becomes a reject. */
    static final int LONGEST_MESSAGE = 1 << 20;
    /** Past this, the sender is not of this protocol, and its connection is closed. */
    private static final int MOST_SKIPPED = 16 << 20;

    private static final int LONGEST_COUNT = 10;
    private static final int UNDECIDED = -1;
    private static final int NOT_COUNTED = 0;
    private static final Duration QUIET_BEFORE_CLOSING = Duration.ofSeconds(1);
    /** Python's syslog handler ends its messages with a zero. */
    private static final ByteProcessor UNTIL_LINE_END = value -> value != '\n' && value != 0;

    /** How a request or a window of Beats begins. The headers of a request would be stored, with its key. */
    private static final Pattern OTHER_PROTOCOL = Pattern.compile("[A-Z]{3,7} \\S++ HTTP/\\d\\.\\d\r|2W");

    private final boolean isSyslog;
    private final KeyedMessages keys;
    /** How much of an unfinished line is known to have no end. */
    private int searched;
    /** What is left to skip of a counted message that is too long. */
    private int toSkip;
    /** How much of a line that is too long has been skipped. */
    private int skippedOfLine;

    private boolean stopping;
    private long stoppingSince;

    LineConnection(ListenerContext listener, Channel channel, String peer) {
        super(listener, channel, peer);
        isSyslog = listener.protocol() == SocketSettings.Protocol.SYSLOG;
        keys = new KeyedMessages(listener.target());
    }

    @Override
    void read(ByteBuf in) throws IOException {
        boolean progress = true;
        while (progress && in.isReadable()) {
            if (toSkip > 0 || skippedOfLine > 0) {
                skip(in);
                continue;
            }
            int prefix = isSyslog && searched == 0 ? countPrefix(in) : NOT_COUNTED;
            progress = prefix == NOT_COUNTED ? readLine(in) : prefix != UNDECIDED && readCounted(in, prefix);
        }
    }

    /** The last line needs no end, but a message with a count is known to be cut off. */
    @Override
    void readRest(ByteBuf in) throws IOException {
        if (!in.isReadable()) {
            return;
        } else if (isSyslog && countPrefix(in) > 0) {
            throw new BadInputException(DroppedLogs.Reason.CUT_OFF, "a message has fewer bytes than its count says");
        }
        take(in, in.readableBytes());
    }

    /**
     * Nothing is acknowledged, so what a sender writes after the close is lost. It is told of the end first, and rsyslog
     * and syslog-ng then connect again. What they have written until then is still read.
     */
    @Override
    void stop() {
        stopping = true;
        stoppingSince = System.nanoTime();
        ((DuplexChannel) channel).shutdownOutput();
        pace();
    }

    /** After a usual close the sender's next write would succeed, and be lost. After a reset it fails, and is repeated. */
    @Override
    void end() {
        if (channel.isOpen()) {
            channel.config().setOption(ChannelOption.SO_LINGER, 0);
        }
        channel.close();
        endInput();
    }

    /** What is still in the socket would be lost with it, so at the stop only the memory limits what is read. */
    @Override
    boolean isAhead() {
        return !stopping && super.isAhead();
    }

    @Override
    void tick() {
        super.tick();
        long now = System.nanoTime();
        if (stopping
                && !holdsLogs()
                && Math.min(now - readAt(), now - stoppingSince) > QUIET_BEFORE_CLOSING.toNanos()) {
            end();
        }
    }

    @Override
    boolean isInsideMessage() {
        return super.isInsideMessage() || toSkip > 0 || skippedOfLine > 0;
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        keys.forgetKey();
        super.channelReadComplete(context);
    }

    private boolean readLine(ByteBuf in) throws IOException {
        int end = in.forEachByte(in.readerIndex() + searched, in.readableBytes() - searched, UNTIL_LINE_END);
        int length = end < 0 ? in.readableBytes() : end - in.readerIndex();
        searched = 0;
        if (length > LONGEST_MESSAGE) {
            takeStart(in);
            skippedOfLine = LONGEST_MESSAGE;
        } else if (end >= 0) {
            take(in, length);
            in.skipBytes(1);
        } else {
            searched = length;
            admitEarly(in, 0);
            return false;
        }
        return true;
    }

    private boolean readCounted(ByteBuf in, int prefix) throws IOException {
        long length = Long.parseLong(in.toString(in.readerIndex(), prefix - 1, US_ASCII));
        if (length > MOST_SKIPPED) {
            throw new BadInputException(
                    DroppedLogs.Reason.TOO_LARGE, "a message says that it has " + length + " bytes");
        } else if (in.readableBytes() - prefix < Math.min(length, LONGEST_MESSAGE)) {
            admitEarly(in, prefix);
            return false;
        }
        in.skipBytes(prefix);
        if (length > LONGEST_MESSAGE) {
            takeStart(in);
            toSkip = (int) length - LONGEST_MESSAGE;
        } else {
            take(in, (int) length);
        }
        return true;
    }

    private void skip(ByteBuf in) throws BadInputException {
        if (toSkip > 0) {
            int count = Math.min(toSkip, in.readableBytes());
            in.skipBytes(count);
            toSkip -= count;
            return;
        }
        int end = in.forEachByte(UNTIL_LINE_END);
        skippedOfLine = end < 0 ? skippedOfLine + in.readableBytes() : 0;
        in.readerIndex(end < 0 ? in.writerIndex() : end + 1);
        if (skippedOfLine > MOST_SKIPPED) {
            throw new BadInputException(
                    DroppedLogs.Reason.MALFORMED, "a line has no end within " + MOST_SKIPPED + " bytes");
        }
    }

    /**
     * The length of a count and its space. A line may begin with a number too, so a priority or a key must follow. A key
     * that begins with digits is never taken for a count, since no space comes so soon.
     */
    private static int countPrefix(ByteBuf in) {
        int start = in.readerIndex();
        int digits = 0;
        while (digits < Math.min(in.readableBytes(), LONGEST_COUNT) && isDigit(in.getByte(start + digits))) {
            digits++;
        }
        if (digits == in.readableBytes()) {
            return UNDECIDED;
        } else if (digits == 0 || in.getByte(start + digits) != ' ') {
            return NOT_COUNTED;
        }
        int prefix = digits + 1;
        for (int at = 0; prefix + at < in.readableBytes(); at++) {
            byte next = in.getByte(start + prefix + at);
            if ((at == 0 && next == '<') || (at == KeyedMessages.PREFIX_BYTES - 1 && next == ' ')) {
                return prefix;
            } else if (at == KeyedMessages.PREFIX_BYTES - 1 || !HexFormat.isHexDigit(next)) {
                return NOT_COUNTED;
            }
        }
        return UNDECIDED;
    }

    private static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }

    /** An unfinished message takes memory, so its owner is found as soon as its key has come. */
    private void admitEarly(ByteBuf in, int prefix) throws IOException {
        if (in.readableBytes() - prefix >= KeyedMessages.PREFIX_BYTES) {
            byte[] start = ByteBufUtil.getBytes(in, in.readerIndex() + prefix, KeyedMessages.PREFIX_BYTES);
            outbox(keys.admit(start, owner()).owner());
        }
    }

    private void take(ByteBuf in, int length) throws IOException {
        byte[] message = new byte[length];
        in.readBytes(message);
        int end = endWithoutLineEnd(message);
        // Anything longer may have been asked for its key already, had it come in pieces.
        if (end == 0 && length < KeyedMessages.PREFIX_BYTES) {
            return;
        }
        if (!hasSentLogs()
                && OTHER_PROTOCOL.matcher(new String(message, ISO_8859_1)).matches()) {
            throw new BadInputException(
                    DroppedLogs.Reason.MALFORMED, "the sender speaks HTTP or Beats, and this port does not");
        }
        KeyedMessages.Admission admission = keys.admit(message, owner());
        int start = Math.min(admission.start(), end);
        outbox(admission.owner()).add(logs -> {
            if (isSyslog) {
                logs.add(message, start, end);
            } else {
                logs.addLines(message, start, end);
            }
        });
        messageEnded();
    }

    private void takeStart(ByteBuf in) throws IOException {
        byte[] message = new byte[LONGEST_MESSAGE];
        in.readBytes(message);
        KeyedMessages.Admission admission = keys.admit(message, owner());
        String fault = "The message is over the limit of " + LONGEST_MESSAGE + " bytes, and only its start is kept";
        outbox(admission.owner()).add(logs -> logs.addFaulty(message, admission.start(), message.length, fault));
        listener.drops().add(DroppedLogs.Reason.TOO_LARGE, 1, peer, "a message is over " + LONGEST_MESSAGE + " bytes");
    }

    static int endWithoutLineEnd(byte[] message) {
        int end = message.length;
        while (end > 0 && (message[end - 1] == '\n' || message[end - 1] == '\r' || message[end - 1] == 0)) {
            end--;
        }
        return end;
    }
}

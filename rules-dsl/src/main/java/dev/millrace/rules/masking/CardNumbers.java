package dev.millrace.rules.masking;

import dev.millrace.grok.regex.RegexInput;
import java.util.HexFormat;

/** Payment card numbers: 13 to 19 digits, whole or in groups, with an issuer's first digit and a right checksum. */
final class CardNumbers implements Detector {
    private static final int FEWEST_DIGITS = 13;
    private static final int USUAL_DIGITS = 16;
    private static final int MOST_DIGITS = 19;
    private static final int SHORTEST_GROUP = 3;

    @Override
    public void find(String text, RegexInput scratch, Finds finds) {
        for (int start = 0; start + FEWEST_DIGITS <= text.length(); start++) {
            char first = text.charAt(start);
            // Starting from 2 also spares today's epoch times, a tenth of which pass the checksum.
            if (first >= '2' && first <= '6' && !isDigit(text, start - 1)) {
                findFrom(text, start, finds);
            }
        }
    }

    /** Whether a trace or span id has a tracer's shape. One in twenty of Datadog's would pass for a card's number. */
    static boolean isTracersId(String id) {
        boolean decimal = true;
        for (int at = 0; at < id.length(); at++) {
            if (!HexFormat.isHexDigit(id.charAt(at))) {
                return false;
            }
            decimal &= isDigit(id, at);
        }
        return decimal ? id.length() > USUAL_DIGITS : id.length() >= USUAL_DIGITS;
    }

    /** Tries each end of a group, since an expiry date or another number may follow the card's last one. */
    private static void findFrom(String text, int start, Finds finds) {
        int digits = 0;
        // The checksum doubles every second digit from the right, so there is a sum for each parity of the length.
        int sumIfEven = 0;
        int sumIfOdd = 0;
        for (int at = start; ; at++) {
            int groupStart = at;
            for (; isDigit(text, at); at++) {
                if (++digits > MOST_DIGITS) {
                    return;
                }
                int digit = text.charAt(at) - '0';
                int doubled = digit < 5 ? 2 * digit : 2 * digit - 9;
                sumIfEven += digits % 2 == 1 ? doubled : digit;
                sumIfOdd += digits % 2 == 1 ? digit : doubled;
            }
            if (digits >= FEWEST_DIGITS && (digits % 2 == 0 ? sumIfEven : sumIfOdd) % 10 == 0) {
                finds.add(start, at);
            }
            if (at - groupStart < SHORTEST_GROUP || !isDigit(text, at + 1) || " -+".indexOf(text.charAt(at)) < 0) {
                return;
            }
        }
    }

    private static boolean isDigit(String text, int at) {
        return at >= 0 && at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }
}

package dev.cobtab.table;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Reads the usual dates and times straight from UTF-8, which can be read eight bytes past its end. */
public final class DateBytes {
    private static final int DATE_LENGTH = 10;
    private static final int TIME_LENGTH = 8;

    private static final DatePattern ISO_DATE = new DatePattern("%yyyy-%mm-%dd");

    // The text 00:00:00, and the bytes of it that are no digits.
    private static final long TIME = 0x30303A30303A3030L;
    private static final long MARKS_OF_PAIRS = 0x0000FF0000FF0000L;

    private DateBytes() {}

    /** The same as {@link Dates#parse}, which gets all but the ISO spelling. */
    public static long parse(byte[] text, int from, int length, ColumnType.Kind kind) {
        long micros = DatePattern.INVALID;
        if (kind == ColumnType.Kind.TIME) {
            micros = time(text, from, length);
        } else if (length == DATE_LENGTH) {
            micros = ISO_DATE.parse(text, from, DATE_LENGTH);
        } else if (length > DATE_LENGTH && kind == ColumnType.Kind.TIMESTAMP) {
            micros = timestamp(text, from, length);
        }
        return micros != DatePattern.INVALID ? micros : Dates.parse(new String(text, from, length, UTF_8), kind);
    }

    /** The same as {@link DatePattern#require}. */
    public static long parse(byte[] text, int from, int length, DatePattern format) {
        boolean unpadded = length > 0 && text[from] > ' ' && text[from + length - 1] > ' ';
        long micros = unpadded ? format.parse(text, from, length) : DatePattern.INVALID;
        return micros != DatePattern.INVALID ? micros : format.require(new String(text, from, length, UTF_8));
    }

    private static long timestamp(byte[] text, int from, int length) {
        long date = ISO_DATE.parse(text, from, DATE_LENGTH);
        long time = time(text, from + DATE_LENGTH + 1, length - DATE_LENGTH - 1);
        boolean joined = text[from + DATE_LENGTH] == ' ' || text[from + DATE_LENGTH] == 'T';
        return joined && date != DatePattern.INVALID && time != DatePattern.INVALID ? date + time : DatePattern.INVALID;
    }

    private static long time(byte[] text, int from, int length) {
        int places = length - TIME_LENGTH - 1;
        if (length != TIME_LENGTH && (places < 1 || places > 6 || text[from + TIME_LENGTH] != '.')) {
            return DatePattern.INVALID;
        }
        long clock = Bytes.load(text, from) ^ TIME;
        long fraction = places < 1
                ? 0
                : (Bytes.load(text, from + TIME_LENGTH + 1) ^ ('0' * Bytes.EACH)) & Bytes.lowBytes(places);
        if (!fits(clock, MARKS_OF_PAIRS)
                || !fits(fraction, 0)
                || pair(clock, 0) > 23
                || pair(clock, 3) > 59
                || pair(clock, 6) > 59) {
            return DatePattern.INVALID;
        }
        long seconds = pair(clock, 0) * 3600L + pair(clock, 3) * 60L + pair(clock, 6);
        return seconds * 1_000_000 + pair(fraction, 0) * 10_000L + pair(fraction, 2) * 100L + pair(fraction, 4);
    }

    /** Whether a word, less its pattern, is zero at the marks and digits elsewhere. */
    private static boolean fits(long word, long marks) {
        return ((word & marks) | Bytes.notDigits(word)) == 0;
    }

    private static int pair(long digits, int at) {
        int two = (int) (digits >>> (8 * at));
        return 10 * (two & 0xFF) + ((two >>> 8) & 0xFF);
    }
}

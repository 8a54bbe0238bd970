package dev.cobtab.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Exact arithmetic on unscaled longs, and the reading of numbers from text. */
public final class Decimals {
    /** The type of a quotient, which is rounded half up. */
    public static final ColumnType QUOTIENT = ColumnType.decimal(38, 10);

    private static final long[] POWERS = new long[DecimalVector.LONG_DIGITS + 1];
    private static final long LIMIT = 1_000_000_000_000_000_000L;
    private static final int MOST_FREE_DIGITS = 1000;

    static {
        POWERS[0] = 1;
        for (int i = 1; i < POWERS.length; i++) {
            POWERS[i] = POWERS[i - 1] * 10;
        }
    }

    private Decimals() {}

    /** Ten to a power from 0 to 18. */
    public static long power(int exponent) {
        return POWERS[exponent];
    }

    /** The first four of eight digits. The factor is 2^40 / 10,000 rounded up, which is exact in that range. */
    public static int firstFour(int number) {
        return (int) ((number * 109_951_163L) >>> 40);
    }

    /** The value if it has at most 18 digits, and otherwise {@link DecimalVector#WIDE}. */
    public static long narrow(long value) {
        return value > -LIMIT && value < LIMIT ? value : DecimalVector.WIDE;
    }

    /** The product, or {@link DecimalVector#WIDE} if it or a factor has over 18 digits. */
    public static long times(long a, long b) {
        long product = a * b;
        boolean exact = Math.multiplyHigh(a, b) == product >> 63 && a != DecimalVector.WIDE && b != DecimalVector.WIDE;
        return exact ? narrow(product) : DecimalVector.WIDE;
    }

    /** The value with zeros added on the right, or {@link DecimalVector#WIDE}. */
    public static long shift(long value, int places) {
        if (places > DecimalVector.LONG_DIGITS) {
            return DecimalVector.WIDE;
        }
        long bound = POWERS[DecimalVector.LONG_DIGITS - places];
        return value > -bound && value < bound ? value * POWERS[places] : DecimalVector.WIDE;
    }

    /** The sum at the greater of the two scales, or {@link DecimalVector#WIDE}. */
    public static long plus(long a, int aScale, long b, int bScale) {
        a = aScale < bScale ? shift(a, bScale - aScale) : a;
        b = bScale < aScale ? shift(b, aScale - bScale) : b;
        return a == DecimalVector.WIDE || b == DecimalVector.WIDE ? DecimalVector.WIDE : narrow(a + b);
    }

    /** Sets a row to a number that plainly fits its column. Returns false for any other, which {@link #fit} has to judge. */
    public static boolean trySet(DecimalVector out, int row, long unscaled, int scale) {
        ColumnType type = out.type();
        if (type.hasFixedScale()) {
            if (scale > type.scale()) {
                return false;
            }
            unscaled = scale == type.scale() ? unscaled : shift(unscaled, type.scale() - scale);
            scale = type.scale();
            if (Math.abs(unscaled) >= POWERS[Math.min(type.size(), DecimalVector.LONG_DIGITS)]) {
                return false;
            }
        }
        if (unscaled == DecimalVector.WIDE) {
            return false;
        }
        out.set(row, unscaled, scale);
        return true;
    }

    /** The same number at the scale of a column. Nothing is rounded or cut: a number that does not fit is refused. */
    public static BigDecimal fit(BigDecimal number, ColumnType type) {
        if (number.precision() + Math.abs((long) number.scale()) > MOST_FREE_DIGITS) {
            throw new BadValue("the number has more than " + MOST_FREE_DIGITS + " digits");
        }
        if (!type.hasFixedScale()) {
            return number.scale() < 0 ? number.setScale(0) : number;
        }
        BigDecimal scaled = number.setScale(type.scale(), RoundingMode.DOWN);
        if (scaled.compareTo(number) != 0) {
            throw new BadValue(number.toPlainString() + " has more decimal places than " + type + " holds");
        }
        if (scaled.signum() != 0 && scaled.precision() > type.size()) {
            throw new BadValue(number.toPlainString() + " has more digits than " + type + " holds");
        }
        return scaled;
    }

    /** Sets a row to the number that some text spells, such as {@code -12.50} or {@code 1.2E3}. */
    public static void parse(byte[] text, int from, int length, DecimalVector out, int row, NumberStyle style) {
        if (!parseShort(text, from, length, out, row, style)) {
            parseAny(text, from, length, out, row, style);
        }
    }

    private static void parseAny(byte[] text, int from, int length, DecimalVector out, int row, NumberStyle style) {
        int mark = markOf(style);
        int end = from + length;
        int at = length > 0 && text[from] == '-' ? from + 1 : from;
        long value = 0;
        int digits = 0;
        int point = end - 1;
        for (; at < end; at++) {
            int digit = text[at] - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
                digits++;
            } else if (text[at] == mark && point == end - 1 && at < point) {
                point = at;
            } else {
                break;
            }
        }
        boolean plain = at == end && digits > 0 && digits <= DecimalVector.LONG_DIGITS;
        if (!plain || !trySet(out, row, text[from] == '-' ? -value : value, end - 1 - point)) {
            out.set(row, parse(new String(text, from, length, UTF_8), style));
        }
    }

    private static int markOf(NumberStyle style) {
        return style == NumberStyle.DECIMAL_COMMA ? ',' : '.';
    }

    /**
     * The same with no loop, for a minus or none and then up to 16 bytes, of which one of the last eight may be the mark. It
     * returns false for other text, and for a number that does not plainly fit. It may read eight bytes past the end.
     */
    public static boolean parseShort(byte[] text, int from, int length, DecimalVector out, int row, NumberStyle style) {
        int minus = Bytes.oneIf(text[from], '-');
        int count = length - minus;
        if (count < 1 || count > 16) {
            return false;
        }
        int inTail = Math.min(count, 8);
        long tail = lastInWord(text, from + length - inTail, inTail);
        long marks = Bytes.notDigits(tail) >>> 7;
        int markCount = Long.bitCount(marks);
        long wrong = (marks & (marks - 1)) | ((tail & marks * 0xFF) ^ marks * (markOf(style) ^ '0'));
        // The digits before the mark move up a byte, over it.
        long whole = tail & (marks - markCount);
        long value = Bytes.fromSpelledDigits(((tail & ~(marks * 0xFF)) - whole) | whole << 8);
        if (count > 8) {
            long head = lastInWord(text, from + minus, count - 8);
            wrong |= Bytes.notDigits(head);
            value += Bytes.fromSpelledDigits(head) * (100_000_000 - 90_000_000L * markCount);
        }
        int scale = (Long.numberOfLeadingZeros(marks) >>> 3) & 7;
        return wrong == 0 && count > markCount && trySet(out, row, (value ^ -minus) + minus, scale);
    }

    /** From one to eight characters as the values of digits, at the end of a word that starts with zeros. */
    private static long lastInWord(byte[] text, int from, int count) {
        return (Bytes.load(text, from) ^ ('0' * Bytes.EACH)) << (-8 * count);
    }

    /**
     * Sets a row to the number that a text spells, if it does.
     *
     * @throws BadValue if it would be a number in another style, since reading it as text could then be silently wrong
     */
    public static boolean tryParse(TextVector text, int row, DecimalVector out, int outRow, NumberStyle style) {
        int start = text.starts()[row];
        if (text.lengths()[row] == 0 || text.bytes()[start] > '9' || text.bytes()[start] < ' ') {
            return false;
        }
        try {
            parse(text.bytes(), start, text.lengths()[row], out, outRow, style);
            return true;
        } catch (BadValue notANumber) {
            if (style == NumberStyle.PLAIN && text.text(row).matches("-?[\\d.]+,\\d+")) {
                throw notANumber;
            }
            return false;
        }
    }

    /** Whether text would be a number under --decimal-comma or --thousands. */
    static boolean isNumberInAnotherStyle(String text) {
        return text.length() < 60 && text.strip().matches("[-+]?[\\d. ]*\\d[, '\u00A0\u202F]\\d[\\d,.]*");
    }

    public static BigDecimal parse(String text) {
        return parse(text, NumberStyle.PLAIN);
    }

    static BigDecimal parse(String text, NumberStyle style) {
        try {
            if (text.length() <= MOST_FREE_DIGITS) {
                boolean plain = style == NumberStyle.PLAIN && text.indexOf(',') < 0;
                return fit(new BigDecimal(plain ? text.strip() : style.plain(text.strip())), ColumnType.NUMBER);
            }
        } catch (NumberFormatException notANumber) {
            if (isNumberInAnotherStyle(text)) {
                throw new BadValue(
                        Words.quote(text) + " is not a plain number: pass --decimal-comma if the comma is the"
                                + " decimal mark, or --thousands if digits are grouped");
            }
        }
        throw new BadValue(Words.quote(text) + " is not a number");
    }
}

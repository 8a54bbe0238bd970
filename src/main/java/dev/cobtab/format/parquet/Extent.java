package dev.cobtab.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cobtab.format.parquet.encoding.Strings;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.ColumnType.Kind;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** How many nulls a page or chunk has, and its least and greatest value: what its statistics say. */
final class Extent {
    /** A footer has no more of a text than this. */
    private static final int STATED_BYTES = 64;
    /** Only so much of a text is kept, which is more than any common writer states. */
    private static final int KEPT_BYTES = 4100;

    private static final byte[] NONE = {};

    long nulls;

    private final ParquetColumn column;
    /** Numbers that have the values' order: a number itself, a double's {@link #rank}, or a text's {@link #prefix}. */
    private long low = Long.MAX_VALUE;

    private long high = Long.MIN_VALUE;
    private byte[] least = NONE;
    private byte[] greatest = NONE;

    Extent(ParquetColumn column) {
        this.column = column;
    }

    long low() {
        return low;
    }

    long high() {
        return high;
    }

    private boolean isEmpty() {
        return low > high;
    }

    /** Adds whole numbers, or the bits of doubles. */
    void add(long[] numbers, int from, int to) {
        long min = low;
        long max = high;
        long flips = column.kind() == Kind.DOUBLE ? Long.MAX_VALUE : 0;
        for (int i = from; i < to; i++) {
            long number = rank(numbers[i], flips);
            if (number < min) {
                min = number;
            }
            if (number > max) {
                max = number;
            }
        }
        low = min;
        high = max;
    }

    /** A double's bits are in its order once all but the sign of a negative one are flipped. That undoes itself. */
    private static long rank(long bits, long flips) {
        return bits ^ (bits >> 63 & flips);
    }

    void add(Strings strings, int from, int to) {
        byte[] bytes = strings.bytes();
        int[] starts = strings.starts();
        int[] lengths = strings.lengths();
        long mask = column.kind() == Kind.TEXT ? -1 : 0;
        long min = low;
        long max = high;
        int first = -1;
        int last = -1;
        for (int i = from; i < to; i++) {
            long prefix = prefix(bytes, starts[i], lengths[i]) & mask;
            if (prefix <= min && (prefix < min || first < 0 || compare(strings, i, first) < 0)) {
                first = i;
                min = prefix;
            }
            if (prefix >= max && (prefix > max || last < 0 || compare(strings, i, last) > 0)) {
                last = i;
                max = prefix;
            }
        }
        if (first >= 0 || last >= 0) {
            widen(min, first < 0 ? least : kept(strings, first), max, last < 0 ? greatest : kept(strings, last));
        }
    }

    /** The first eight bytes as a number in the text's own order, which settles nearly every comparison. */
    private static long prefix(byte[] bytes, int start, int length) {
        int halfShift = 4 * Math.min(length, 8);
        return (Long.reverseBytes(Bytes.load(bytes, start)) & ~(-1L >>> halfShift >>> halfShift)) ^ Long.MIN_VALUE;
    }

    private static byte[] kept(Strings strings, int i) {
        int start = strings.starts()[i];
        return Arrays.copyOfRange(strings.bytes(), start, start + Math.min(strings.lengths()[i], KEPT_BYTES));
    }

    void add(Extent other) {
        nulls += other.nulls;
        if (!other.isEmpty()) {
            widen(other.low, other.least, other.high, other.greatest);
        }
    }

    private void widen(long min, byte[] first, long max, byte[] last) {
        least = isEmpty() || compare(first, least) < 0 ? first : least;
        greatest = isEmpty() || compare(last, greatest) > 0 ? last : greatest;
        low = Math.min(low, min);
        high = Math.max(high, max);
    }

    /** Whether none of another's values can widen this one. */
    boolean covers(Extent other) {
        return low <= other.low
                && high >= other.high
                && compare(least, other.least) <= 0
                && compare(greatest, other.greatest) >= 0;
    }

    private int compare(Strings strings, int a, int b) {
        int[] starts = strings.starts();
        return compare(
                strings.bytes(), starts[a], strings.lengths()[a], strings.bytes(), starts[b], strings.lengths()[b]);
    }

    private int compare(byte[] a, byte[] b) {
        return compare(a, 0, a.length, b, 0, b.length);
    }

    private int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
        boolean isSigned = column.kind() != Kind.TEXT && aLength > 0 && bLength > 0;
        if (isSigned && aLength != bLength) {
            return new BigInteger(a, aStart, aLength).compareTo(new BigInteger(b, bStart, bLength));
        } else if (isSigned && a[aStart] != b[bStart]) {
            return a[aStart] - b[bStart];
        }
        return Arrays.compareUnsigned(a, aStart, aStart + aLength, b, bStart, bStart + bLength);
    }

    Statistics statistics() {
        Statistics stated = new Statistics().setNull_count(nulls);
        if (isEmpty()) {
            return stated;
        }
        byte[] min = bound(false);
        byte[] max = bound(true);
        byte[] statedMax = max.length > STATED_BYTES ? raised(cut(max)) : max;
        if (statedMax.length == 0 && max.length > 0) {
            return stated;
        }
        // DuckDB 1.5 answers MIN and MAX from the first eight bytes of bounds that are called exact, so none is.
        return stated.setMin_value(cut(min)).setMax_value(statedMax);
    }

    /** The least or greatest value, in the plain encoding. */
    private byte[] bound(boolean upper) {
        if (column.hasStrings()) {
            return upper ? greatest : least;
        }
        long bits = upper ? high : low;
        if (column.kind() == Kind.DOUBLE) {
            bits = rank(bits, Long.MAX_VALUE);
            // The format wants a bound of zero to take in both zeros.
            if (bits << 1 == 0) {
                bits = upper ? 0 : Long.MIN_VALUE;
            }
        }
        byte[] plain = new byte[Long.BYTES];
        Bytes.store(plain, 0, bits);
        return Arrays.copyOf(plain, column.width());
    }

    /** The whole characters that a footer has room for. */
    private static byte[] cut(byte[] text) {
        int length = Math.min(text.length, STATED_BYTES);
        while (length > 0 && length < text.length && (text[length] & 0xC0) == 0x80) {
            length--;
        }
        return Arrays.copyOf(text, length);
    }

    /** A text above all that start with this one; or an empty one, if there is none. */
    private static byte[] raised(byte[] text) {
        int[] points = new String(text, UTF_8).codePoints().toArray();
        for (int i = points.length - 1; i >= 0; i--) {
            if (points[i] < Character.MAX_CODE_POINT) {
                points[i] = points[i] == Character.MIN_SURROGATE - 1 ? Character.MAX_SURROGATE + 1 : points[i] + 1;
                return new String(points, 0, i + 1).getBytes(UTF_8);
            }
        }
        return NONE;
    }

    boolean agreesWith(@Nullable Statistics stated) {
        if (stated == null) {
            return true;
        }
        return (!stated.isSetNull_count() || stated.null_count == nulls)
                && stated.nan_count == 0
                && isBound(stated.getMin(), false)
                && isBound(stated.getMin_value(), false)
                && isBound(stated.getMax(), true)
                && isBound(stated.getMax_value(), true);
    }

    private boolean isBound(byte @Nullable [] stated, boolean upper) {
        if (stated == null || isEmpty()) {
            return stated == null;
        }
        byte[] found = bound(upper);
        if (column.kind() == Kind.DOUBLE) {
            // Zero may be stated with either sign.
            return stated.length == Double.BYTES && asDouble(stated) == asDouble(found);
        }
        int same = Arrays.mismatch(stated, found);
        if (column.kind() != Kind.TEXT || found.length <= STATED_BYTES) {
            return same < 0;
        }
        // A long text is cut short, and in a maximum its last character is raised.
        return stated.length < KEPT_BYTES
                && (upper ? Arrays.compareUnsigned(stated, found) >= 0 : same < 0 || same == stated.length);
    }

    private static double asDouble(byte[] plain) {
        return Double.longBitsToDouble(Bytes.load(plain, 0));
    }
}

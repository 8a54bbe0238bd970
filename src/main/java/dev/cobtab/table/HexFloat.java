package dev.cobtab.table;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.stream.Stream;

/** IBM's long hexadecimal floating point, as its 64 bits: a sign, a power of 16, and a fraction of 56 bits. */
public final class HexFloat {
    static final int FRACTION_BITS = 56;

    private static final long FRACTION = (1L << FRACTION_BITS) - 1;
    private static final long LEAST_NORMAL = 1L << (FRACTION_BITS - 4);
    private static final int BIAS = 64;
    private static final int DOUBLE_BITS = 53;
    /** So many decimal digits tell any two fractions apart. */
    private static final int MOST_DIGITS = 18;

    private static final BigInteger[] POWERS_OF_TEN = Stream.iterate(
                    BigInteger.ONE, power -> power.multiply(BigInteger.TEN))
            .limit(120)
            .toArray(BigInteger[]::new);

    private HexFloat() {}

    private static int exponent(long bits) {
        return (int) (bits >>> FRACTION_BITS) & 0x7F;
    }

    /** The power of two that the fraction's last bit stands for. */
    private static int lastBit(int exponent) {
        return 4 * (exponent - BIAS) - FRACTION_BITS;
    }

    /** The one spelling of the value that has no needless leading zeros. Any zero becomes 0. */
    static long normalized(long bits) {
        long fraction = bits & FRACTION;
        if (fraction == 0) {
            return 0;
        }
        int shift = Math.min(exponent(bits), (Long.numberOfLeadingZeros(fraction) - 8) / 4);
        return ((bits & ~FRACTION) - ((long) shift << FRACTION_BITS)) | fraction << (4 * shift);
    }

    static double toDouble(long bits) {
        double size = Math.scalb((double) (bits & FRACTION), lastBit(exponent(bits)));
        return bits < 0 ? -size : size;
    }

    /** Whether a double holds the value with no bit lost. */
    public static boolean fitsDouble(long bits) {
        long fraction = bits & FRACTION;
        return Long.SIZE - Long.numberOfLeadingZeros(fraction) - Long.numberOfTrailingZeros(fraction) <= DOUBLE_BITS;
    }

    /** Orders two normalized values. */
    static int compare(long a, long b) {
        return a < 0 && b < 0 ? Long.compare(b, a) : Long.compare(a, b);
    }

    /** The nearest value, with a tie going to the even fraction; or 0 if the number is too large or too small for any. */
    static long nearest(BigDecimal number) {
        double size = Math.abs(number.doubleValue());
        if (size == 0) {
            return 0;
        }
        // The double may have been rounded up to a power of 16, so the search starts just under it.
        int least = Math.max(0, Math.floorDiv(Math.getExponent(Math.nextDown(size)), 4) + 1 + BIAS);
        for (int exponent = least; exponent < 2 * BIAS; exponent++) {
            int power = lastBit(exponent);
            BigDecimal unit = new BigDecimal(BigInteger.ONE.shiftLeft(Math.abs(power)));
            BigDecimal scaled = power < 0
                    ? number.abs().multiply(unit).setScale(0, RoundingMode.HALF_EVEN)
                    : number.abs().divide(unit, 0, RoundingMode.HALF_EVEN);
            long fraction = scaled.longValueExact();
            if (fraction <= FRACTION) {
                long sign = number.signum() < 0 ? Long.MIN_VALUE : 0;
                return normalized(sign | (long) exponent << FRACTION_BITS | fraction);
            }
        }
        return 0;
    }

    /** The number with the fewest digits whose {@link #nearest} is this normalized value, which is not zero. */
    static BigDecimal shortest(long bits) {
        long fraction = bits & FRACTION;
        int places = MOST_DIGITS - 1 - (int) Math.floor(Math.log10(Math.abs(toDouble(bits))));
        // In 32nds of the last bit, since the neighbour under a power of 16 is 16 times nearer than the one above.
        int power = lastBit(exponent(bits)) - 5;
        long middle = 32 * fraction;
        long below = fraction == LEAST_NORMAL && exponent(bits) > 0 ? 1 : 16;
        boolean winsTies = fraction % 2 == 0;
        long least = winsTies ? -floor(below - middle, power, places) : floor(middle - below, power, places) + 1;
        long most = winsTies ? floor(middle + 16, power, places) : -floor(-middle - 16, power, places) - 1;
        long twice = floor(middle, power + 1, places);
        while ((least + 9) / 10 <= most / 10) {
            least = (least + 9) / 10;
            most /= 10;
            twice /= 10;
            places--;
        }
        long digits = Math.max(least, Math.min(most, (twice + 1) / 2));
        return BigDecimal.valueOf(bits < 0 ? -digits : digits, places);
    }

    /** A number times a power of two and a power of ten, rounded down. */
    private static long floor(long number, int twos, int tens) {
        BigInteger whole = BigInteger.valueOf(number);
        if (tens >= 0) {
            return whole.multiply(POWERS_OF_TEN[tens]).shiftLeft(twos).longValueExact();
        }
        BigInteger[] parts = whole.shiftLeft(twos).divideAndRemainder(POWERS_OF_TEN[-tens]);
        return parts[0].longValueExact() - (parts[1].signum() < 0 ? 1 : 0);
    }
}

package dev.cobtab.codec;

import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the codecs of exact numbers share: scaling by P, and the digits of a value that is to be written. */
abstract class DecimalCodec extends ScalarCodec {
    final Storage.Digits digits;

    /** The zeros that P puts after the stored digits. */
    final int zeros;

    DecimalCodec(Storage.Digits digits, int length, CodePage page) {
        super(ColumnType.decimal(digits.precision(), Math.max(0, digits.scale())), length, page);
        this.digits = digits;
        zeros = Math.max(0, -digits.scale());
    }

    /** Whether {@link #decodePlain} can be used on this field. */
    boolean hasPlainLoop() {
        return false;
    }

    /**
     * Reads ordinary values of up to 18 digits, and returns the first row that is not one. It makes no calls, which
     * lets the compiler keep all of its state in registers.
     */
    int decodePlain(byte[] data, int[] starts, int offset, int from, int to, long[] values) {
        return from;
    }

    @Override
    public final void decode(
            byte[] data, int[] starts, int offset, int from, int to, Vector out, DecodeError.Sink errors) {
        boolean plain = zeros == 0 && hasPlainLoop();
        for (int row = from; row < to; row++) {
            row = plain ? decodePlain(data, starts, offset, row, to, ((DecimalVector) out).values()) : row;
            if (row < to) {
                decodeOne(data, starts[row] + offset, out, row, errors);
            }
        }
    }

    /** Room for the ASCII digits of a value, with those of P already in place. */
    final byte[] newDigits() {
        byte[] ascii = new byte[digits.count() + zeros];
        Arrays.fill(ascii, digits.count(), ascii.length, (byte) '0');
        return ascii;
    }

    /** Sets the row from {@link #newDigits}, unless an unsigned field turns out to be negative. */
    final @Nullable DecodeError finish(byte[] ascii, boolean negative, int signIndex, Vector out, int row) {
        if (negative && !digits.signed()) {
            return new DecodeError(
                    "an unsigned number",
                    signIndex,
                    "the sign is minus",
                    "if NAME can be negative, add S to its picture");
        }
        ((DecimalVector) out).setDigits(row, negative, ascii, ascii.length);
        return null;
    }

    @Override
    public final int encodePlain(Vector in, int from, int to, byte[] data, int[] starts, int offset) {
        return zeros == 0 && in.type().scale() == type().scale()
                ? encodeUnscaled(((DecimalVector) in).values(), from, to, data, starts, offset)
                : from;
    }

    /** Writes values that have the field's scale, and returns the first row that is not an ordinary one. */
    int encodeUnscaled(long[] values, int from, int to, byte[] data, int[] starts, int offset) {
        return from;
    }

    /** The largest value that the field holds, and that has at most so many digits. */
    final long largest(int mostDigits) {
        return Decimals.power(Math.min(digits.count(), mostDigits)) - 1;
    }

    /** The number to store, which is the value less the zeros of P; or WIDE if it needs {@link #wideToStore}. */
    final long toStore(DecimalVector in, int row) {
        long value = in.values()[row];
        boolean plain = zeros == 0
                && in.scale(row) == digits.scale()
                && value != DecimalVector.WIDE
                && (value >= 0 || digits.signed());
        return plain ? value : DecimalVector.WIDE;
    }

    final BigInteger wideToStore(DecimalVector in, int row) {
        BigDecimal value = in.decimal(row);
        BigDecimal scaled = value.setScale(digits.scale(), RoundingMode.DOWN);
        if (scaled.compareTo(value) != 0) {
            throw new BadValue(value.toPlainString() + " would have to be rounded to fit the picture");
        }
        if (value.signum() < 0 && !digits.signed()) {
            throw new BadValue(value.toPlainString() + " is negative, and the picture has no sign");
        }
        return scaled.unscaledValue();
    }

    /** Writes the stored digits, as values from 0 to 9 with {@code zone} added, and returns whether it is negative. */
    final boolean writeDigits(Vector in, int row, int zone, byte[] out, int at) {
        DecimalVector decimals = (DecimalVector) in;
        long value = toStore(decimals, row);
        int count = digits.count();
        if (value != DecimalVector.WIDE) {
            long rest = Math.abs(value);
            for (int i = count - 1; i >= 0; i--, rest /= 10) {
                out[at + i] = (byte) (zone + rest % 10);
            }
            if (rest != 0) {
                throw tooLong(in, row);
            }
            return value < 0;
        }
        BigInteger wide = wideToStore(decimals, row);
        String text = wide.abs().toString();
        if (text.length() > count) {
            throw tooLong(in, row);
        }
        for (int i = 0, from = text.length() - count; i < count; i++, from++) {
            out[at + i] = (byte) (zone + (from < 0 ? 0 : text.charAt(from) - '0'));
        }
        return wide.signum() < 0;
    }

    static BadValue tooLong(Vector in, int row) {
        return new BadValue(in.text(row) + " has more digits than the field holds");
    }

    @Override
    public boolean isEmpty(byte[] data, int at) {
        return super.isEmpty(data, at) || isZero(data, at);
    }

    final boolean isZero(byte[] data, int at) {
        DecimalVector value = (DecimalVector) type().newVector();
        value.reset(1);
        return read(data, at, value, 0) == null && !value.isNull(0) && value.values()[0] == 0;
    }
}

package dev.cobtab.codec;

import dev.cobtab.copybook.Dialect;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.ColumnType;
import dev.cobtab.table.DoubleVector;
import dev.cobtab.table.Vector;
import org.jspecify.annotations.Nullable;

/** COMP-1 and COMP-2, as IBM hexadecimal or IEEE floating point. */
final class FloatCodec extends ScalarCodec {
    private final Dialect.FloatFormat format;
    private final int unusedBits;
    private final int fractionBits;

    FloatCodec(Storage.Floating storage, CodePage page, Dialect.Edition edition) {
        super(typeOf(storage, edition), storage.length(), page);
        format = storage.format();
        unusedBits = 64 - 8 * length();
        fractionBits = 8 * length() - 8;
    }

    /** Release 0.1.0 rounded every hex COMP-2 to a double, and its tables spell that. */
    private static ColumnType typeOf(Storage.Floating storage, Dialect.Edition edition) {
        boolean wide = storage.format() == Dialect.FloatFormat.HEX && storage.length() == 8;
        return wide && !edition.isFormer() ? ColumnType.HEX_DOUBLE : ColumnType.DOUBLE;
    }

    @Override
    @Nullable
    DecodeError read(byte[] data, int at, Vector out, int row) {
        long word = Bytes.load(data, at);
        long bits = (format == Dialect.FloatFormat.IEEE_LITTLE ? word << unusedBits : Long.reverseBytes(word))
                >>> unusedBits;
        if (type().isHexFloat()) {
            ((DoubleVector) out).setHexBits(row, bits);
            return null;
        }
        double value;
        if (format == Dialect.FloatFormat.HEX) {
            int top = (int) (bits >>> fractionBits);
            value = Math.scalb((double) (bits & ((1L << fractionBits) - 1)), 4 * ((top & 0x7F) - 64) - fractionBits);
            value = top > 0x7F ? -value : value;
        } else {
            value = length() == 4 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
        }
        if (!Double.isFinite(value)) {
            return new DecodeError("a floating-point number", 0, "it is infinite or not a number", "check --float");
        }
        // Adding zero turns minus zero into zero.
        ((DoubleVector) out).values()[row] = value + 0.0;
        return null;
    }

    @Override
    public void encode(Vector in, int row, byte[] data, int at) {
        if (in.isNull(row)) {
            throw new BadValue("a floating-point field cannot be null");
        }
        DoubleVector floats = (DoubleVector) in;
        long bits = type().isHexFloat() && floats.hexBits(row) != 0
                ? floats.hexBits(row)
                : storedBits(floats.values()[row]);
        for (int i = 0; i < length(); i++) {
            data[at + (format == Dialect.FloatFormat.IEEE_LITTLE ? i : length() - 1 - i)] = (byte) (bits >>> (8 * i));
        }
    }

    private long storedBits(double value) {
        if (format == Dialect.FloatFormat.HEX) {
            return hexBits(value);
        }
        return length() == 8 ? Double.doubleToLongBits(value) : floatBits(value);
    }

    private static long floatBits(double value) {
        if ((double) (float) value != value) {
            throw inexact(value, (float) value);
        }
        return Float.floatToIntBits((float) value);
    }

    private long hexBits(double value) {
        if (value == 0) {
            return 0;
        }
        int exponent = Math.max(-64, Math.floorDiv(Math.getExponent(value), 4) + 1);
        double fraction = Math.scalb(Math.abs(value), fractionBits - 4 * exponent);
        if (exponent > 63) {
            // The largest fraction rounds up to the next power of 16 when it is read.
            if (Math.abs(value) == 0x1p252 && length() == 8) {
                return value < 0 ? -1L : Long.MAX_VALUE;
            }
            throw new BadValue(DoubleVector.shortest(value) + " is too large for hexadecimal floating point");
        }
        if (fraction != Math.rint(fraction)) {
            throw inexact(value, Math.copySign(Math.scalb(Math.rint(fraction), 4 * exponent - fractionBits), value));
        }
        return (long) (exponent + 64 + (value < 0 ? 0x80 : 0)) << fractionBits | (long) fraction;
    }

    private static BadValue inexact(double value, double nearest) {
        return new BadValue(DoubleVector.shortest(value)
                + " would have to be rounded; the nearest that the field holds is " + DoubleVector.shortest(nearest));
    }

    @Override
    public boolean isEmpty(byte[] data, int at) {
        return Bytes.allAre(data, at, at + length(), 0);
    }
}

package dev.cobtab.table.sort;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cobtab.table.ByteRun;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.DoubleVector;
import dev.cobtab.table.TextVector;
import dev.cobtab.table.TimeVector;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;

/** Values as bytes, for keys in a hash table and for rows on their way to the disk. Each starts with its length, or -1 for null. */
public final class ValueBytes {
    /** Stands where a decimal has its scale, after the bits of a hex float. */
    private static final byte HEX_FLOAT = 1;

    private ValueBytes() {}

    public static void write(Vector in, int row, ByteRun out) {
        if (in.isNull(row)) {
            out.writeInt(-1);
        } else if (in instanceof TextVector text) {
            int length = text.lengths()[row];
            byte[] bytes = out.room(4 + length);
            Bytes.store(bytes, out.length(), length);
            Bytes.copy(text.bytes(), text.starts()[row], bytes, out.length() + 4, length);
            out.setLength(out.length() + 4 + length);
        } else if (in instanceof DecimalVector decimals && decimals.values()[row] == DecimalVector.WIDE) {
            write(decimals.wide(), row, out);
        } else if (in instanceof DoubleVector floats && needsHexBits(floats, row)) {
            out.writeInt(9);
            out.writeLong(floats.hexBits(row));
            out.write(HEX_FLOAT);
        } else {
            out.writeInt(9);
            out.writeLong(asLong(in, row));
            out.write(in instanceof DecimalVector decimals ? decimals.scale(row) : 0);
        }
    }

    /** In a column that mixes hex floats with doubles, two that are spelled alike must make one key. */
    private static boolean needsHexBits(DoubleVector floats, int row) {
        if (floats.hexBits(row) == 0 || floats.type().isHexFloat()) {
            return floats.hexBits(row) != 0;
        }
        BigDecimal asDouble = new BigDecimal(DoubleVector.shortest(floats.values()[row]));
        return asDouble.compareTo(new BigDecimal(floats.text(row))) != 0;
    }

    private static long asLong(Vector in, int row) {
        if (in instanceof DecimalVector decimals) {
            return decimals.values()[row];
        }
        if (in instanceof TimeVector times) {
            return times.values()[row];
        }
        return Double.doubleToLongBits(((DoubleVector) in).values()[row]);
    }

    public static int intAt(byte[] bytes, int at) {
        return (int) Bytes.load(bytes, at);
    }

    public static int end(byte[] bytes, int at) {
        return at + 4 + Math.max(0, intAt(bytes, at));
    }

    /** Sets a row of a vector of the type that was written. */
    public static void read(byte[] bytes, int at, Vector out, int row) {
        read(bytes, at + 4, intAt(bytes, at), out, row);
    }

    /** The same, for a value whose length is kept apart from it. */
    public static void read(byte[] bytes, int from, int length, Vector out, int row) {
        if (length < 0) {
            out.setNull(row);
        } else if (out instanceof TextVector text) {
            text.set(row, bytes, from, length);
        } else if (length != 9) {
            // The text of a wide decimal is always longer.
            out.set(row, new BigDecimal(new String(bytes, from, length, US_ASCII)));
        } else if (out instanceof DecimalVector decimals) {
            decimals.set(row, Bytes.load(bytes, from), bytes[from + 8]);
        } else if (out instanceof TimeVector times) {
            times.values()[row] = Bytes.load(bytes, from);
        } else if (bytes[from + 8] == HEX_FLOAT) {
            ((DoubleVector) out).setHexBits(row, Bytes.load(bytes, from));
        } else {
            out.set(row, Double.longBitsToDouble(Bytes.load(bytes, from)));
        }
    }
}

package dev.cobtab.codec;

import dev.cobtab.codec.word.BinaryWords;
import dev.cobtab.codec.word.FieldWords;
import dev.cobtab.copybook.Dialect;
import dev.cobtab.copybook.Storage;
import dev.cobtab.diagnostic.BadValue;
import dev.cobtab.diagnostic.Limit;
import dev.cobtab.table.Bytes;
import dev.cobtab.table.DecimalVector;
import dev.cobtab.table.Decimals;
import dev.cobtab.table.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Binary integers of any width. Every bit pattern but a blank is a value, and none is cut to the picture. */
final class BinaryCodec extends DecimalCodec {
    /** What a field of only spaces is. */
    private enum Blank {
        NUMBER,
        NULL,
        BAD
    }

    /** Programs do store numbers beyond a short field's picture, so one that looks like spaces may be meant. */
    private static final int LEAST_BYTES_OF_SURE_BLANK = 4;

    private final boolean littleEndian;
    private final boolean keepsToPicture;
    private final boolean spacesFitPicture;
    private final Blank blank;

    /** The number that spaces make, if they are none; or else one that the plain loop refuses anyway. */
    private final long blankValue;

    private final BinaryWords words;

    BinaryCodec(Storage.Binary storage, CodePage page, Dialect.BinarySpaces spaces) {
        super(capacity(storage), storage.length(), page);
        littleEndian = storage.order() == Dialect.Order.LITTLE;
        keepsToPicture = storage.keepsToPicture();
        spacesFitPicture = spacesFitPicture(storage, page);
        blank = blank(storage, spacesFitPicture, spaces);
        blankValue = blank == Blank.NUMBER ? Long.MAX_VALUE : (page.space() * Bytes.EACH) & Bytes.lowBytes(length());
        words = new BinaryWords(
                storage.digits().count(),
                64 - 8 * length(),
                littleEndian,
                digits.signed() ? -1L : Bytes.lowBytes(length()),
                digits.signed() ? -Decimals.power(18) : -1,
                blankValue);
    }

    private static boolean spacesFitPicture(Storage.Binary storage, CodePage page) {
        byte[] bytes = new byte[storage.length()];
        Arrays.fill(bytes, (byte) page.space());
        return new BigInteger(bytes).toString().length() <= storage.digits().count();
    }

    private static Blank blank(Storage.Binary storage, boolean spacesFitPicture, Dialect.BinarySpaces spaces) {
        if (!storage.keepsToPicture() || spacesFitPicture || spaces == Dialect.BinarySpaces.NUMBER) {
            return Blank.NUMBER;
        }
        return spaces == Dialect.BinarySpaces.NULL || storage.length() >= LEAST_BYTES_OF_SURE_BLANK
                ? Blank.NULL
                : Blank.BAD;
    }

    private boolean isBlank(byte[] data, int at) {
        return blank != Blank.NUMBER && Bytes.allAre(data, at, at + length(), page.space());
    }

    /** The digits that the bytes can hold, as far as a column can. */
    private static Storage.Digits capacity(Storage.Binary storage) {
        Storage.Digits declared = storage.digits();
        int count = BigInteger.ONE
                .shiftLeft(8 * storage.length() - (declared.signed() ? 1 : 0))
                .toString()
                .length();
        return new Storage.Digits(
                Math.min(count, Limit.DIGITS.most() + Math.min(0, declared.scale())),
                declared.scale(),
                declared.signed());
    }

    @Override
    boolean hasPlainLoop() {
        return length() <= 8;
    }

    @Override
    public @Nullable FieldWords words() {
        return zeros == 0 && hasPlainLoop() ? words : null;
    }

    @Override
    int decodePlain(byte[] data, int[] starts, int offset, int from, int to, long[] values) {
        BinaryWords field = words;
        for (int row = from; row < to; row++) {
            long value = field.value(data, starts[row] + offset);
            if (!field.isOrdinary(value)) {
                return row;
            }
            values[row] = value;
        }
        return to;
    }

    @Override
    @Nullable
    DecodeError read(byte[] data, int at, Vector out, int row) {
        if (isBlank(data, at)) {
            out.setNull(row);
            return blank == Blank.NULL
                    ? null
                    : new DecodeError(
                            "plainly a number or a blank",
                            0,
                            "it holds spaces, which make " + blankValue + ", beyond its picture",
                            "say which with --binary-spaces null or --binary-spaces number");
        }
        byte[] bigEndian = new byte[length()];
        for (int i = 0; i < length(); i++) {
            bigEndian[i] = data[position(at, i)];
        }
        BigDecimal value = new BigDecimal(
                digits.signed() ? new BigInteger(bigEndian) : new BigInteger(1, bigEndian), digits.scale());
        if (value.precision() > digits.count()) {
            return new DecodeError("a number that a column can hold", 0, "it has more than 38 digits");
        }
        out.set(row, value);
        return null;
    }

    private int position(int at, int significance) {
        return at + (littleEndian ? length() - 1 - significance : significance);
    }

    @Override
    public void encode(Vector in, int row, byte[] data, int at) {
        if (in.isNull(row)) {
            writeNull(data, at);
            return;
        }
        int bits = 8 * length() - (digits.signed() ? 1 : 0);
        long value = toStore((DecimalVector) in, row);
        BigInteger wide = value == DecimalVector.WIDE ? wideToStore((DecimalVector) in, row) : null;
        int needed = wide != null ? wide.bitLength() : bitLength(value);
        if (needed > bits) {
            throw tooLong(in, row);
        }
        for (int i = length() - 1, shift = 0; i >= 0; i--, shift += 8) {
            data[position(at, i)] =
                    wide != null ? wide.shiftRight(shift).byteValue() : (byte) (value >> Math.min(shift, 63));
        }
        if (isBlank(data, at)) {
            throw new BadValue(in.text(row) + " would be stored as spaces, which needs --binary-spaces number");
        }
    }

    @Override
    int encodeUnscaled(long[] values, int from, int to, byte[] data, int[] starts, int offset) {
        if (length() > 8) {
            return from;
        }
        int unused = 64 - 8 * length();
        long mask = Bytes.lowBytes(length());
        long most = digits.signed() || unused == 0 ? mask >>> 1 : mask;
        long least = digits.signed() ? Math.max(~most, DecimalVector.WIDE + 1) : 0;
        long refused = blankValue;
        int end = offset + length();
        for (int row = from; row < to; row++) {
            long value = values[row];
            if (value > most || value < least || value == refused) {
                return row;
            }
            Bytes.storeBefore(
                    data, starts[row] + end, littleEndian ? Long.reverseBytes(value) >>> unused : value, mask);
        }
        return to;
    }

    private void writeNull(byte[] data, int at) {
        if (blank != Blank.NULL) {
            throw new BadValue(whyNotNull());
        }
        fill(data, at, page.space());
    }

    private String whyNotNull() {
        if (!keepsToPicture) {
            return "a binary field that may use all its bits, as COMP-5 does, cannot be null; put a number, such as 0, in its place";
        }
        if (spacesFitPicture) {
            return "a null is stored as spaces, and this code page's would read as a number that the picture can hold;"
                    + " put a number, such as 0, in its place";
        }
        return blank == Blank.BAD
                ? "a binary field of this size cannot be null without --binary-spaces null"
                : "a null is stored as spaces, which --binary-spaces number reads as a number; pass --binary-spaces null";
    }

    /** The bits that a value takes in two's complement, not counting its sign. */
    private static int bitLength(long value) {
        return 64 - Long.numberOfLeadingZeros(value < 0 ? ~value : value);
    }

    @Override
    public boolean isEmpty(byte[] data, int at) {
        return Bytes.allAre(data, at, at + length(), 0) || (blank == Blank.NULL && isBlank(data, at));
    }
}
